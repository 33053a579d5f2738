/* Lamps and relays on GPIO lines. */
#pragma once

#include "board/gpio/line.h"
#include "core/frame.h"

/* Fill in `line`, and zero the rest. The sets are of enum output. */
struct output_lines {
	struct line *line; /* one for each output */
	uint32_t held;
	uint32_t active;
};

/* Requests the lines that are not held, and finds out whether the others are still there. */
void output_lines_check(struct output_lines *outputs, struct chip_finder *finder);
void output_lines_show(struct output_lines *outputs, uint32_t active);
void output_lines_close(struct output_lines *outputs);
