#include "board/output/lines.h"

static void mark_lost(struct output_lines *outputs, int output)
{
	outputs->held &= ~BIT(output);
	outputs->active &= ~BIT(output);
}

/*
 * Checks an output by reading it back. An expander that loses power restarts with its lines as
 * inputs, and its kernel driver does not notice. The only sign is that an active output reads as
 * inactive.
 */
static void read_back(struct output_lines *outputs, int output)
{
	struct line *line = &outputs->line[output];
	int level = line_get(line);

	if (level < 0) {
		mark_lost(outputs, output);
	} else if (level && (outputs->active & BIT(output))) {
		outputs->verifiable |= BIT(output);
	} else if ((outputs->active & outputs->verifiable & BIT(output)) &&
		   !pin_on_header(line->pin)) {
		line_fail(line, "no longer driven; check the chip's power, and look for a short");
		mark_lost(outputs, output);
	}
}

static bool request(struct output_lines *outputs, int output, struct chip_finder *finder)
{
	struct line *line = &outputs->line[output];

	/* The kernel writes a direction to the chip only when it changes, so go through input. */
	if ((outputs->verifiable & BIT(output)) && !pin_on_header(line->pin) &&
	    line_request(line, finder, GPIO_INPUT, false))
		line_release(line);
	/* Start inactive, so that a line that keeps failing never clicks its relay. */
	return line_request(line, finder, GPIO_OUTPUT, false);
}

void output_lines_check(struct output_lines *outputs, struct chip_finder *finder)
{
	for (int output = 0; output < OUTPUT_COUNT; output++) {
		struct line *line = &outputs->line[output];

		if (finder && line->pin && !line->handle && request(outputs, output, finder))
			outputs->held |= BIT(output);
		read_back(outputs, output);
	}
}

void output_lines_show(struct output_lines *outputs, uint32_t active)
{
	FOR_EACH_BIT(output, (active & outputs->held) ^ outputs->active) {
		struct line *line = &outputs->line[output];

		outputs->active ^= BIT(output);
		if (line_set(line, active & BIT(output)) < 0)
			mark_lost(outputs, output);
		else if (!pin_on_header(line->pin))
			read_back(outputs, output);
	}
}

void output_lines_close(struct output_lines *outputs, uint32_t closed)
{
	/* A Pi's kernel leaves a released line as it was driven. */
	output_lines_show(outputs, outputs->active & ~closed);
	FOR_EACH_BIT(output, outputs->held & closed)
		line_release(&outputs->line[output]);
	outputs->held &= ~closed;
	outputs->verifiable &= ~closed;
}
