/* The terminal cabinet's picture, and where things are in it. */
#pragma once

#include <jansson.h>

#include "core/base.h"

/* The key for each pad. */
#define PAD_KEYS "1234567890abcdef"

struct area {
	int top, left, height, width;
};

struct screen_control {
	char key;
	const char *word; /* on the socket */
	const char *label;
};

extern const struct screen_control screen_controls[];
extern const int screen_control_count;

struct screen {
	bool color;
	bool unicode;
	/* Where things were last drawn; empty for what is not shown. */
	struct area pad[MAX_PADS];
	struct area control[8];
};

/* Once curses is running. */
void screen_init(struct screen *screen);
/* `frame` is a frame event, and `remark` the daemon's last refusal. */
void screen_draw(struct screen *screen, const json_t *frame, const char *remark);
bool area_holds(const struct area *area, int row, int column);

/* paint.c */
#define PLAIN (-1L) /* the terminal's own colour; any other is 0xrrggbb */
void paint_with(const struct screen *screen, long ink, long paper, unsigned attributes);
/* As much of the text as fits in `width` columns. */
void paint_text(int row, int column, int width, const char *text);
void paint_pad(const struct screen *screen, struct area area, int number, const json_t *pad);
void paint_digit(const struct screen *screen, int top, int left, int segments);
