#include "core/cabinet/service.h"
#include "core/cabinet/scores.h"

#define LAMP_BEAT MS(500)
#define VOLUME_STEP 5

enum page {
	PAGE_SWITCHES,
	PAGE_SOUND,
	PAGE_COUNTS,
	PAGE_COUNT,
};

void service_begin(struct service *service, usec_t now)
{
	*service = (struct service){ .page = PAGE_SWITCHES, .since = now };
}

void service_next_page(struct service *service, usec_t now)
{
	service->page = (service->page + 1) % PAGE_COUNT;
	service->since = now;
	sign_show(&service->sign, (char[]){ 't', (char)('1' + service->page) }, now);
}

/* A pad's number, or a control's sign. */
static const char *sign_of(int button, char text[2])
{
	static const char signs[CONTROL_COUNT][3] = {
		[CONTROL_START] = "Go", [CONTROL_STRICT] = "St", [CONTROL_REPLAY] = "rP",
		[CONTROL_NEXT] = "nE",	[CONTROL_RESET] = "rS",	 [CONTROL_GAME] = "GA",
		[CONTROL_COIN] = "Co",	[CONTROL_SOLVE] = "So",	 [CONTROL_SERVICE] = "SE",
		[CONTROL_HINT] = "Hn",	[CONTROL_ENABLE] = "En", [CONTROL_NOTCH] = "no",
	};

	text[0] = (char)('0' + (button + 1) / 10);
	text[1] = (char)('0' + (button + 1) % 10);
	return button < MAX_PADS ? text : signs[button - MAX_PADS];
}

void service_press(struct service *service, int button, struct records *records, usec_t now)
{
	int64_t *volume = &records->volume;

	if (button >= MAX_PADS || service->page == PAGE_SWITCHES) {
		sign_show(&service->sign, sign_of(button, (char[2]){ 0 }), now);
	} else if (service->page == PAGE_SOUND && button < 2) {
		*volume = button ? MIN(*volume + VOLUME_STEP, 100) : MAX(*volume - VOLUME_STEP, 0);
		service->sign.until = 0;
	}
}

/* A pad that is down lights its lamp. With none down, the lamps light in turn. */
static void draw_switches(const struct service *service, const struct service_view *view,
			  struct frame *frame)
{
	const struct rules *rules = view->rules;
	int turn = (int)(frame_beat(frame, service->since, LAMP_BEAT) % (rules->pads + 1));
	uint32_t down = view->held & PADS;

	frame_text(frame, "t1");
	if (!down && turn == rules->pads) {
		frame->lit |= CONTROL_LAMPS;
		frame->all_segments = frame->time >= service->sign.until;
		return;
	}
	FOR_EACH_BIT(pad, down ? down : BIT(turn))
		frame_light(frame, pad, rules->color[pad]);
}

static void draw_sound(const struct service *service, const struct service_view *view,
		       struct frame *frame)
{
	const struct rules *rules = view->rules;
	int64_t beat = frame_beat(frame, service->since, LAMP_BEAT);
	int pad = (int)(beat / 2 % rules->pads);

	frame_number(frame, view->records->volume);
	if (beat % 2)
		return;
	frame_light(frame, pad, rules->color[pad]);
	frame_sound_pad(frame, pad, rules->pitch[pad]);
}

static void draw_counts(const struct service *service, const struct service_view *view,
			struct frame *frame)
{
	struct marquee marquee = { 0 };

	marquee_add(&marquee, "PL");
	marquee_add_number(&marquee, scores_plays(view->records));
	marquee_add(&marquee, "Co");
	marquee_add_number(&marquee, view->records->coins);
	marquee_add(&marquee, "--");
	marquee_add_faults(&marquee, view->codes);
	for (int warning = 0; warning < WARNING_COUNT; warning++) {
		FOR_EACH_BIT(button, view->warnings[warning]) {
			marquee_add(&marquee, (char[]){ 'A', (char)('1' + warning) });
			marquee_add(&marquee, sign_of(button, (char[2]){ 0 }));
			marquee_add(&marquee, "--");
		}
	}
	/* The page's own sign takes the first step. */
	if (!frame_before(frame, service->since + MARQUEE_STEP))
		marquee_draw(&marquee, service->since + MARQUEE_STEP, frame);
}

void service_draw(const struct service *service, const struct service_view *view,
		  struct frame *frame)
{
	if (service->page == PAGE_SWITCHES)
		draw_switches(service, view, frame);
	else if (service->page == PAGE_SOUND)
		draw_sound(service, view, frame);
	else
		draw_counts(service, view, frame);
	sign_draw(&service->sign, frame);
}
