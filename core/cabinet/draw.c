/* Draws the frame for each mode. */
#include "core/cabinet/marquee.h"
#include "core/cabinet/parts.h"

#define SIGN_LENGTH SECONDS(1)
#define PRICE_BEAT MS(400)
#define PRICE_LENGTH (6 * PRICE_BEAT)
#define ATTRACT_BEAT MS(500)

void show_sign(struct cabinet *cabinet, const char *two_characters)
{
	cabinet->sign[0] = two_characters[0];
	cabinet->sign[1] = two_characters[1];
	cabinet->sign_until = cabinet->now + SIGN_LENGTH;
	cabinet->price_until = 0;
}

void show_price(struct cabinet *cabinet)
{
	if (cabinet->now >= cabinet->price_until)
		cabinet->price_until = cabinet->now + PRICE_LENGTH;
}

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

static void draw_idle_digits(const struct cabinet *cabinet, struct frame *frame)
{
	int price = cabinet->rules->coins_per_game;
	struct marquee marquee = { 0 };

	if (frame_before(frame, cabinet->price_until)) {
		if (frame_beat(frame, cabinet->price_until - PRICE_LENGTH, PRICE_BEAT) % 2 == 0)
			frame_number(frame, price);
	} else if (frame_before(frame, cabinet->sign_until)) {
		frame_text(frame, cabinet->sign);
	} else if (cabinet->faults) {
		marquee_add_faults(&marquee, cabinet);
		marquee_draw(&marquee, cabinet->marquee_since, frame);
	} else if (price) {
		frame_number(frame, cabinet_credits(cabinet));
	} else if (cabinet->mode == MODE_ATTRACT &&
		   frame_beat(frame, cabinet->since, 2 * MARQUEE_STEP) % 2 == 0) {
		frame_number(frame, cabinet->records.game[cabinet->game.id].best);
	} else {
		frame_text(frame, "--");
	}
}

static void draw_play(const struct cabinet *cabinet, struct frame *frame)
{
	const struct game *game = &cabinet->game;

	if (game->phase == PHASE_IDLE)
		draw_idle_digits(cabinet, frame);
	game_draw(game, frame);
	if (game_strict(game))
		frame->lit |= BIT(OUTPUT_STRICT);
	if ((game->phase == PHASE_IDLE || game_paused(game)) &&
	    cabinet_would(cabinet, mapping_control(cabinet, CONTROL_START)) == ACCEPTED)
		frame->lit |= BIT(OUTPUT_START);
}

/* A light runs along the pads, and on a large field along its diagonals. */
static void draw_attract(const struct cabinet *cabinet, struct frame *frame)
{
	const struct rules *rules = cabinet->rules;
	int spacing = rules->pads < 8 ? rules->pads : 5;
	int first = (int)(frame_beat(frame, cabinet->since, ATTRACT_BEAT) % spacing);

	draw_play(cabinet, frame);
	for (int pad = first; pad < rules->pads; pad += spacing)
		frame_light(frame, pad, rules->color[pad]);
}

void show_draw(const struct cabinet *cabinet, struct frame *frame)
{
	static void (*const modes[MODE_COUNT])(const struct cabinet *, struct frame *) = {
		[MODE_SELFTEST] = draw_selftest,
		[MODE_PLAY] = draw_play,
		[MODE_ATTRACT] = draw_attract,
		[MODE_SERVICE] = service_draw,
	};

	if (modes[cabinet->mode])
		modes[cabinet->mode](cabinet, frame);
	if (cabinet->records.latched || frame_before(frame, cabinet->win_until))
		frame->lit |= BIT(OUTPUT_WIN);
}
