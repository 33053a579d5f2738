/* Lamps and relays on GPIO lines. */
#pragma once

#include "board/gpio/line.h"
#include "core/frame.h"

/* The caller fills in `line`, and zeroes the rest. Each set has a bit for each enum output. */
struct output_lines {
	struct line *line; /* one for each output */
	uint32_t held;
	uint32_t active;
	uint32_t verifiable; /* have read back as active before, so their load allows that check */
};

/* Checks that the held lines still work. If `finder` is not NULL, requests the missing lines. */
void output_lines_check(struct output_lines *outputs, struct chip_finder *finder);
void output_lines_show(struct output_lines *outputs, uint32_t active);
/* Makes that set of outputs inactive, and releases their lines. */
void output_lines_close(struct output_lines *outputs, uint32_t closed);
