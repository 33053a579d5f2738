/* Draws the frame for each mode. */
#include "core/parts.h"

usec_t show_selftest_step(const struct rules *rules)
{
	return MIN(MS(400), SELFTEST_LONGEST / rules->pads);
}

static void draw_selftest(const struct cabinet *cabinet, struct frame *frame)
{
	const struct rules *rules = cabinet->rules;
	int64_t beat = frame_beat(frame, cabinet->since, show_selftest_step(rules));
	int pad = (int)(beat % rules->pads);

	frame_light(frame, pad, rules->color[pad]);
	frame->lit |= BIT(OUTPUT_STRICT) | BIT(OUTPUT_START);
	frame->tone.pitch = rules->pitch[pad];
	frame->all_segments = true;
	frame_text(frame, "88");
}

static void draw_play(const struct cabinet *cabinet, struct frame *frame)
{
	const struct game *game = &cabinet->game;

	if (game->phase == PHASE_IDLE)
		frame_text(frame,
			   frame_before(frame, cabinet->sign_until) ? game_type(game)->sign : "--");
	game_draw(game, frame);
	if (game_strict(game))
		frame->lit |= BIT(OUTPUT_STRICT);
	if ((game->phase == PHASE_IDLE || game_paused(game)) &&
	    cabinet_would(cabinet, mapping_control(cabinet, CONTROL_START)) == ACCEPTED)
		frame->lit |= BIT(OUTPUT_START);
}

void show_draw(const struct cabinet *cabinet, struct frame *frame)
{
	if (cabinet->mode == MODE_SELFTEST)
		draw_selftest(cabinet, frame);
	else
		draw_play(cabinet, frame);
}
