/* Draws the terminal cabinet's screen, and remembers where its pads and controls are. */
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
	/* Where each pad and control was last drawn; empty if it is not shown. */
	struct area pad[MAX_PADS];
	struct area control[16];
	bool shows_help;	     /* the operator's keys are listed, in place of the player's */
	const struct legend *legend; /* of the last letters that service mode showed, or NULL */
};

/* Initialises the screen. Call it after curses has started. */
void screen_init(struct screen *screen);
/* Draws a frame event, or a waiting message if `frame` is NULL, and the daemon's last refusal. */
void screen_draw(struct screen *screen, const json_t *frame, const char *refusal);
bool area_holds(const struct area *area, int row, int column);
