/* The terminal cabinet's picture, and where things are in it. */
#pragma once

#include "tools/simonctl/paint.h"

struct screen_control {
	char key;
	const char *command;
	const char *label;
	bool for_operator; /* shown at the top */
};

extern const struct screen_control screen_controls[];
extern const int screen_control_count;

struct screen {
	struct terminal terminal;
	/* Where things were last drawn; empty for what is not shown. */
	struct area pad[MAX_PADS];
	struct area control[16];
};

/* Once curses is running. */
void screen_init(struct screen *screen);
/* `frame` is a frame event, and `refusal` the daemon's last refusal. */
void screen_draw(struct screen *screen, const json_t *frame, const char *refusal);
bool area_holds(const struct area *area, int row, int column);
