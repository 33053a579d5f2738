#include "board/output/lines.h"

static void forget(struct output_lines *outputs, int output)
{
	outputs->held &= ~BIT(output);
	outputs->active &= ~BIT(output);
}

void output_lines_check(struct output_lines *outputs, struct chip_finder *finder)
{
	for (int output = 0; output < OUTPUT_COUNT; output++) {
		struct line *line = &outputs->line[output];

		/* It starts inactive, so that a line that keeps failing never clicks its relay. */
		if (line->pin && !line->handle && line_request(line, finder, GPIO_OUTPUT, false))
			outputs->held |= BIT(output);
		if (line_get(line) < 0)
			forget(outputs, output);
	}
}

void output_lines_show(struct output_lines *outputs, uint32_t active)
{
	FOR_EACH_BIT(output, (active & outputs->held) ^ outputs->active) {
		outputs->active ^= BIT(output);
		if (line_set(&outputs->line[output], active & BIT(output)) < 0)
			forget(outputs, output);
	}
}

void output_lines_close(struct output_lines *outputs)
{
	/* A Pi's kernel leaves a released line as it was driven. */
	output_lines_show(outputs, 0);
	FOR_EACH_BIT(output, outputs->held)
		line_release(&outputs->line[output]);
}
