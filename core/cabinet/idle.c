#include "core/cabinet/idle.h"

#define PRICE_BEAT MS(400)
#define PRICE_LENGTH (6 * PRICE_BEAT)
#define ATTRACT_BEAT MS(500)

void idle_show_sign(struct idle *idle, const char *two_characters, usec_t now)
{
	sign_show(&idle->sign, two_characters, now);
	idle->price_until = 0;
}

void idle_show_price(struct idle *idle, usec_t now)
{
	if (now >= idle->price_until)
		idle->price_until = now + PRICE_LENGTH;
}

void idle_coin(struct idle *idle, usec_t now)
{
	/* Skip to the marquee's second step, which shows the credits. */
	idle->marquee_since = now - MARQUEE_STEP;
	idle->price_until = 0;
}

void idle_restart(struct idle *idle, usec_t now)
{
	idle->marquee_since = now;
}

void idle_draw_digits(const struct idle *idle, const struct modes *modes,
		      const struct idle_figures *figures, struct frame *frame)
{
	usec_t since = MAX(idle->marquee_since, modes->since);
	struct marquee marquee = { 0 };

	if (frame_before(frame, idle->price_until)) {
		if (frame_beat(frame, idle->price_until - PRICE_LENGTH, PRICE_BEAT) % 2 == 0)
			frame_number(frame, figures->price);
		return;
	}
	if (sign_draw(&idle->sign, frame))
		return;
	if (figures->codes->raised) {
		marquee_add_faults(&marquee, figures->codes);
		marquee_draw(&marquee, since, frame);
	} else if (figures->price && modes->mode == MODE_ATTRACT) {
		marquee_add(&marquee, "Cr");
		marquee_add_number(&marquee, figures->credits);
		marquee_add(&marquee, "HI");
		marquee_add_number(&marquee, figures->best);
		marquee_draw(&marquee, since, frame);
	} else if (figures->price) {
		frame_number(frame, figures->credits);
	} else if (modes->mode == MODE_ATTRACT &&
		   frame_beat(frame, since, 2 * MARQUEE_STEP) % 2 == 0) {
		frame_number(frame, figures->best);
	} else {
		frame_text(frame, "--");
	}
}

void idle_draw_selftest(const struct modes *modes, const struct rules *rules, struct frame *frame)
{
	int pad = (int)(frame_beat(frame, modes->since, modes_selftest_step(rules)) % rules->pads);

	frame_light(frame, pad, rules->color[pad]);
	frame_sound_pad(frame, pad, rules->pitch[pad]);
	frame->lit |= CONTROL_LAMPS;
	frame->all_segments = true;
	frame_text(frame, "88");
}

/* Runs a light along the pads. From 8 pads up, every fifth is lit: a 4x4 grid's diagonals. */
void idle_draw_attract(const struct modes *modes, const struct rules *rules, struct frame *frame)
{
	int spacing = rules->pads < 8 ? rules->pads : 5;
	int first = (int)(frame_beat(frame, modes->since, ATTRACT_BEAT) % spacing);

	for (int pad = first; pad < rules->pads; pad += spacing)
		frame_light(frame, pad, rules->color[pad]);
}
