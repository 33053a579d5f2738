/* Lamps and relays on GPIO lines. */
#pragma once

#include "board/gpio/line.h"
#include "core/frame.h"

/* Fill in `line`, and zero the rest. The sets are of enum output. */
struct output_lines {
	struct line *line; /* one for each output */
	uint32_t held;
	uint32_t active;
	uint32_t verifiable; /* have read back as active, so their load lets them be checked */
};

/* Finds out whether the held lines still work. Given a `finder`, requests the others. */
void output_lines_check(struct output_lines *outputs, struct chip_finder *finder);
void output_lines_show(struct output_lines *outputs, uint32_t active);
void output_lines_close(struct output_lines *outputs);
