/* Draws the parts of the terminal cabinet: colours, text, pads and seven-segment digits. */
#pragma once

#include "protocol/client.h"

/* The keyboard key for each pad. */
#define PAD_KEYS "1234567890abcdef"
#define PLAIN (-1L) /* the terminal's default colour; other colours are 0xrrggbb */

struct area {
	int top, left, height, width;
};

struct terminal {
	bool color;
};

void paint_with(const struct terminal *terminal, long foreground, long background,
		unsigned attributes);
/* Draws text in at most `width` columns, and marks the end if the text is cut. */
void paint_text(int row, int column, int width, const char *text);
void paint_pad(const struct terminal *terminal, struct area area, int number, const json_t *pad);
void paint_digit(const struct terminal *terminal, int top, int left, int segments);
