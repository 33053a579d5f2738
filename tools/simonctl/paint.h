/* The parts of the picture: colours, text, pads, seven-segment digits. */
#pragma once

#include "tools/client/client.h"

/* The key for each pad. */
#define PAD_KEYS "1234567890abcdef"
#define PLAIN (-1L) /* the terminal's own colour; any other is 0xrrggbb */

struct area {
	int top, left, height, width;
};

struct terminal {
	bool color;
};

void paint_with(const struct terminal *terminal, long foreground, long background,
		unsigned attributes);
/* As much of the text as fits in `width` columns. */
void paint_text(int row, int column, int width, const char *text);
void paint_pad(const struct terminal *terminal, struct area area, int number, const json_t *pad);
void paint_digit(const struct terminal *terminal, int top, int left, int segments);
