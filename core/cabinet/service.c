#include "core/cabinet/service.h"

#define LAMP_BEAT MS(500)
#define VOLUME_STEP 5

/* Returns a button's two characters: a control's label, or a pad's number written into `text`. */
static const char *button_label(int button, char text[2])
{
	static const char signs[CONTROL_COUNT][3] = {
		[CONTROL_START] = "Go", [CONTROL_STRICT] = "St", [CONTROL_REPLAY] = "rP",
		[CONTROL_NEXT] = "nE",	[CONTROL_RESET] = "rS",	 [CONTROL_GAME] = "GA",
		[CONTROL_COIN] = "Co",	[CONTROL_SOLVE] = "So",	 [CONTROL_SERVICE] = "SE",
		[CONTROL_HINT] = "Hn",	[CONTROL_ENABLE] = "En", [CONTROL_NOTCH] = "no",
		[CONTROL_SKIP] = "--",
	};

	text[0] = (char)('0' + (button + 1) / 10);
	text[1] = (char)('0' + (button + 1) % 10);
	return button < MAX_PADS ? text : signs[button - MAX_PADS];
}

static void show_button(struct service *service, int button, struct records *records, usec_t now)
{
	sign_show(&service->sign, button_label(button, (char[2]){ 0 }), now);
}

/* Lowers the volume for the first pad, and raises it for the second. */
static void change_volume(struct service *service, int pad, struct records *records, usec_t now)
{
	int64_t *volume = &records->overrides.volume;

	if (pad >= 2)
		return;
	*volume = pad ? MIN(*volume + VOLUME_STEP, 100) : MAX(*volume - VOLUME_STEP, 0);
	records->overrides.given |= OVERRIDE_VOLUME;
	service->sign.until = 0;
}

static void ask_for_hotspot(struct service *service, int pad, struct records *records, usec_t now)
{
	if (pad)
		return;
	service->hotspot_asked_at = now;
	sign_show(&service->sign, "AP", now);
}

/* Lights the pads that are held. If none is held, lights each lamp in turn. */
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
	struct marquee marquee = { frame->width };

	marquee_add_held(&marquee, view->records->overrides.volume);
	marquee_draw(&marquee, service->since, frame);
	if (beat % 2)
		return;
	frame_light(frame, pad, rules->color[pad]);
	frame_sound_pad(frame, pad, rules->pitch[pad]);
}

static void draw_counts(const struct service *service, const struct service_view *view,
			struct frame *frame)
{
	static const char hotspot_signs[HOTSPOT_STATES][3] = {
		[HOTSPOT_UP] = "on",	  [HOTSPOT_NO_PASSWORD] = "nP", [HOTSPOT_VENUE] = "LA",
		[HOTSPOT_WAITING] = "Hd", [HOTSPOT_FAILED] = "Er",
	};
	struct marquee marquee = { frame->width };

	if (view->records_state == RECORDS_READY) {
		const struct counts *all = &view->records->counts;
		const struct counts *cleared = &view->records->cleared;

		marquee_add_labelled(&marquee, "PL", plays_of(all->game) - plays_of(cleared->game));
		marquee_add_labelled(&marquee, "Co", all->meters.coins - cleared->meters.coins);
	}
	if (view->hotspot != HOTSPOT_UNKNOWN) {
		marquee_add(&marquee, "AP");
		marquee_add(&marquee, hotspot_signs[view->hotspot]);
	}
	for (int part = 0; view->address && part < 4; part++)
		marquee_add_labelled(&marquee, part ? "- " : "IP",
				     (view->address >> (24 - 8 * part)) & 0xff);
	marquee_add(&marquee, "--");
	marquee_add_faults(&marquee, view->codes);
	for (int warning = 0; warning < WARNING_COUNT; warning++) {
		FOR_EACH_BIT(button, view->warnings[warning]) {
			marquee_add(&marquee, (char[]){ 'A', (char)('1' + warning) });
			marquee_add(&marquee, button_label(button, (char[2]){ 0 }));
			marquee_add(&marquee, "--");
		}
	}
	/* The page's title is shown during the first step. */
	if (!frame_before(frame, service->since + MARQUEE_STEP))
		marquee_draw(&marquee, service->since + MARQUEE_STEP, frame);
}

/* The pages, in the order of their titles: t1, t2 and t3. Those of staff.h follow. */
static const struct page {
	void (*draw)(const struct service *service, const struct service_view *view,
		     struct frame *frame);
	void (*press_pad)(struct service *service, int pad, struct records *records, usec_t now);
} pages[] = {
	{ draw_switches, show_button },
	{ draw_sound, change_volume },
	{ draw_counts, ask_for_hotspot },
};

void service_begin(struct service *service, usec_t now)
{
	*service = (struct service){ .since = now };
}

void service_next_page(struct service *service, bool has_books, usec_t now)
{
	service->page = (service->page + 1) % (LENGTH(pages) + has_books * STAFF_PAGES);
	service->staff = (struct staff){ .since = now + MARQUEE_STEP };
	service->since = now;
	sign_show(&service->sign, (char[]){ 't', (char)('1' + service->page) }, now);
}

enum staff_page service_press(struct service *service, int button, struct records *records,
			      usec_t now)
{
	enum staff_page page = (enum staff_page)(service->page - LENGTH(pages));

	if (button >= MAX_PADS) {
		show_button(service, button, records, now);
	} else if (service->page >= LENGTH(pages)) {
		service->sign.until = 0;
		return staff_press(&service->staff, page, button, records, now) ? page
										: STAFF_PAGES;
	} else {
		pages[service->page].press_pad(service, button, records, now);
	}
	return STAFF_PAGES;
}

void service_draw(const struct service *service, const struct service_view *view,
		  struct frame *frame)
{
	if (service->page < LENGTH(pages))
		pages[service->page].draw(service, view, frame);
	else
		staff_draw(&service->staff, (enum staff_page)(service->page - LENGTH(pages)),
			   view->records, view->rules, frame);
	sign_draw(&service->sign, frame);
}
