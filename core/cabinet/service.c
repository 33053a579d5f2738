/* Service mode: three pages, which need nothing but the cabinet's own buttons and digits. */
#include "core/cabinet/marquee.h"
#include "core/cabinet/parts.h"

#define LAMP_BEAT MS(500)
#define VOLUME_STEP 5

enum page {
	PAGE_SWITCHES,
	PAGE_SOUND,
	PAGE_COUNTS,
	PAGE_COUNT,
};

void service_next_page(struct cabinet *cabinet)
{
	cabinet->service_page = (cabinet->service_page + 1) % PAGE_COUNT;
	show_sign(cabinet, (char[]){ 't', (char)('1' + cabinet->service_page) });
	cabinet->since = cabinet->now;
	cabinet->marquee_since = cabinet->sign_until;
}

void service_press(struct cabinet *cabinet, int button)
{
	static const char signs[CONTROL_COUNT][3] = {
		[CONTROL_STRICT] = "St", [CONTROL_REPLAY] = "rP", [CONTROL_NEXT] = "nE",
		[CONTROL_RESET] = "rS",	 [CONTROL_GAME] = "GA",	  [CONTROL_COIN] = "Co",
		[CONTROL_SOLVE] = "So",
	};
	int64_t *volume = &cabinet->records.volume;

	if (button >= MAX_PADS) {
		show_sign(cabinet, signs[button - MAX_PADS]);
	} else if (cabinet->service_page == PAGE_SWITCHES) {
		show_sign(cabinet, (char[]){ (char)('0' + (button + 1) / 10),
					     (char)('0' + (button + 1) % 10) });
	} else if (cabinet->service_page == PAGE_SOUND && button < 2) {
		*volume = button ? MIN(*volume + VOLUME_STEP, 100) : MAX(*volume - VOLUME_STEP, 0);
		cabinet->sign_until = 0;
	}
}

/* A pad that is down lights its lamp. With none down, the lamps light in turn. */
static void draw_switches(const struct cabinet *cabinet, struct frame *frame)
{
	const struct rules *rules = cabinet->rules;
	int turn = (int)(frame_beat(frame, cabinet->since, LAMP_BEAT) % (rules->pads + 1));
	uint32_t down = cabinet->held & PAD_BUTTONS;

	frame_text(frame, "t1");
	if (!down && turn == rules->pads) {
		frame->lit |= BIT(OUTPUT_STRICT) | BIT(OUTPUT_START);
		frame->all_segments = frame->time >= cabinet->sign_until;
		return;
	}
	FOR_EACH_BIT(pad, down ? down : BIT(turn))
		frame_light(frame, pad, rules->color[pad]);
}

static void draw_sound(const struct cabinet *cabinet, struct frame *frame)
{
	const struct rules *rules = cabinet->rules;
	int64_t beat = frame_beat(frame, cabinet->since, LAMP_BEAT);
	int pad = (int)(beat / 2 % rules->pads);

	frame_number(frame, cabinet->records.volume);
	if (beat % 2)
		return;
	frame_light(frame, pad, rules->color[pad]);
	frame->tone.pitch = rules->pitch[pad];
}

static void draw_counts(const struct cabinet *cabinet, struct frame *frame)
{
	struct marquee marquee = { 0 };
	int64_t plays = 0;

	for (int id = 0; id < GAME_COUNT; id++)
		plays += cabinet->records.game[id].plays;
	marquee_add(&marquee, "PL");
	marquee_add_number(&marquee, plays);
	marquee_add(&marquee, "Co");
	marquee_add_number(&marquee, cabinet->records.coins);
	marquee_add(&marquee, "--");
	marquee_add_faults(&marquee, cabinet);
	if (!frame_before(frame, cabinet->marquee_since))
		marquee_draw(&marquee, cabinet->marquee_since, frame);
}

void service_draw(const struct cabinet *cabinet, struct frame *frame)
{
	static void (*const pages[PAGE_COUNT])(const struct cabinet *, struct frame *) = {
		[PAGE_SWITCHES] = draw_switches,
		[PAGE_SOUND] = draw_sound,
		[PAGE_COUNTS] = draw_counts,
	};

	pages[cabinet->service_page](cabinet, frame);
	if (frame_before(frame, cabinet->sign_until))
		frame_text(frame, cabinet->sign);
}
