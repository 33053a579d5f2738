#include "core/cabinet/idle.h"

#define PRICE_BEAT MS(400)
#define PRICE_LENGTH (6 * PRICE_BEAT)
#define ATTRACT_BEAT MS(500)
#define PATTERN_BEATS 24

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
	idle->marquee_since = idle->credits_until = now + MARQUEE_STEP;
	idle->price_until = 0;
}

void idle_restart(struct idle *idle, usec_t now)
{
	idle->marquee_since = now;
}

/* Lists what takes turns on the digits. It stays empty if there is nothing to say. */
static void list_figures(struct marquee *marquee, const struct idle_figures *figures, bool attract)
{
	if (figures->score >= 0)
		marquee_add_held(marquee, figures->score);
	if (figures->beat >= 0)
		marquee_add_labelled(marquee, "Pc", figures->beat);
	if (figures->tickets)
		marquee_add_labelled(marquee, "tE", figures->tickets);
	marquee_add_faults(marquee, figures->codes);
	if (figures->codes->raised & BIT(FAULT_TICKETS))
		marquee_add_labelled(marquee, "to", figures->tickets_owed);
	if (figures->price && (marquee->count ? figures->credits : attract))
		marquee_add_labelled(marquee, "Cr", figures->credits);
	if (!attract || figures->codes->raised)
		return;
	if (figures->price || figures->best_today) {
		marquee_add_labelled(marquee, "HI", figures->best);
	} else {
		marquee_add_held(marquee, figures->best);
		marquee_add(marquee, "--");
		marquee_add(marquee, "--");
	}
	if (figures->best_today)
		marquee_add_labelled(marquee, "td", figures->best_today);
}

void idle_draw_digits(const struct idle *idle, const struct modes *modes,
		      const struct idle_figures *figures, struct frame *frame)
{
	struct marquee marquee = { frame->width };

	if (frame_before(frame, idle->price_until)) {
		if (frame_beat(frame, idle->price_until - PRICE_LENGTH, PRICE_BEAT) % 2 == 0)
			frame_number(frame, figures->price);
		return;
	}
	if (sign_draw(&idle->sign, frame))
		return;
	if (!figures->price || !frame_before(frame, idle->credits_until))
		list_figures(&marquee, figures, modes->mode == MODE_ATTRACT);
	if (!marquee.count && figures->price)
		marquee_add_held(&marquee, figures->credits);
	if (!marquee.count)
		marquee_add(&marquee, "--");
	marquee_draw(&marquee, MIN(MAX(idle->marquee_since, modes->since), frame->time), frame);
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

enum pattern {
	PATTERN_RUN,
	PATTERN_FILL,
	PATTERN_RUN_BACK,
	PATTERN_SWING,
	PATTERNS,
};

/* From 8 pads up, a running light has every fifth pad lit: the diagonals of a 4x4 grid. */
static bool is_lit(enum pattern pattern, int beat, int pad, int pads)
{
	int spacing = pads < 8 ? pads : 5, quarter = 4 * pad / pads;

	if (pattern == PATTERN_FILL)
		return beat % 8 < 4 ? quarter <= beat % 8 : quarter > beat % 4;
	if (pattern == PATTERN_SWING)
		return (pad + pad / 2 + beat / 2) % 2;
	return pad % spacing ==
	       (pattern == PATTERN_RUN ? beat % spacing : spacing - 1 - beat % spacing);
}

void idle_draw_attract(const struct modes *modes, const struct rules *rules, struct frame *frame)
{
	int beat = (int)(frame_beat(frame, modes->since, ATTRACT_BEAT) %
			 ((int64_t)PATTERNS * PATTERN_BEATS));

	for (int pad = 0; pad < rules->pads; pad++) {
		if (is_lit((enum pattern)(beat / PATTERN_BEATS), beat % PATTERN_BEATS, pad,
			   rules->pads))
			frame_light(frame, pad, rules->color[pad]);
	}
}
