#include "core/cabinet/staff.h"

#define ASK_PAD 0
#define CONFIRM_PAD 1
#define CONFIRM_TIMEOUT SECONDS(5)
#define DONE_LENGTH SECONDS(2)
#define BLINK MS(250)
/* The entries are shown as L1 to L9. */
#define SHOWN_ENTRIES 9
#define FIGURES (PERIOD_FIGURES - PERIOD_COINS)

static bool has_change(enum staff_page page, const struct records *records)
{
	return page >= STAFF_GIVE_CREDIT &&
	       (page != STAFF_TICKETS_BY_HAND || records->tickets_owed);
}

static int list_length(enum staff_page page, const struct records *records)
{
	int entries = 0;

	while (entries < SHOWN_ENTRIES && recent_get(&records->recent, entries).kind != ENTRY_NONE)
		entries++;
	return page == STAFF_RECENT ? entries : page < STAFF_RECENT ? FIGURES : 0;
}

bool staff_confirms(const struct staff *staff, int pad, usec_t now)
{
	return pad == CONFIRM_PAD && now < staff->asked_until;
}

bool staff_press(struct staff *staff, enum staff_page page, int pad, const struct records *records,
		 usec_t now)
{
	bool confirmed = staff_confirms(staff, pad, now) && has_change(page, records);
	int length = list_length(page, records);

	if (pad == ASK_PAD && length)
		staff->item = (staff->item + 1) % length;
	staff->asked_until =
		pad == ASK_PAD && has_change(page, records) ? now + CONFIRM_TIMEOUT : 0;
	staff->done_until = confirmed ? now + DONE_LENGTH : 0;
	staff->since = MAX(now, staff->done_until);
	return confirmed;
}

static void list_figure(struct marquee *marquee, const struct meters *start,
			const struct records *records, int item)
{
	static const char labels[FIGURES][3] = { "Co", "Fr", "GA", "rF", "tE", "tP", "th", "to" };
	int64_t figure[PERIOD_FIGURES] = { [PERIOD_TICKETS_OWED] = records->tickets_owed };

	period_count(start, &records->counts.meters, figure);
	marquee_add_labelled(marquee, labels[item], figure[PERIOD_COINS + item]);
}

static void list_entry(struct marquee *marquee, const struct recent *recent, int age)
{
	static const char labels[ENTRY_KINDS][3] = {
		[ENTRY_NONE] = "--",
		[ENTRY_POWER_ON] = "on",
		[ENTRY_COINS] = "Co",
		[ENTRY_GAME] = "GA",
		[ENTRY_REFUND] = "rF",
		[ENTRY_CREDITS_GIVEN] = "Fr",
		[ENTRY_CREDITS_REMOVED] = "-C",
		[ENTRY_TICKETS_ADDED] = "tA",
		[ENTRY_TICKETS_BY_HAND] = "th",
		[ENTRY_COLLECTION] = "CL",
		[ENTRY_RESTORE] = "bA",
		[ENTRY_UNDO] = "Un",
	};
	struct entry entry = recent_get(recent, age);

	marquee_add(marquee, (char[]){ 'L', (char)('1' + age) });
	marquee_add_labelled(marquee, labels[entry.kind],
			     entry.kind == ENTRY_GAME ? entry.detail : entry.amount);
	if (entry.kind == ENTRY_GAME)
		marquee_add_labelled(marquee, "tE", entry.tickets);
}

static void list_page(struct marquee *marquee, enum staff_page page, int item,
		      const struct records *records)
{
	static const struct meters from_nothing;

	if (page == STAFF_PERIOD || page == STAFF_TOTALS)
		list_figure(marquee, page == STAFF_PERIOD ? &records->periods.start : &from_nothing,
			    records, item);
	else if (page == STAFF_RECENT)
		list_entry(marquee, &records->recent, item);
	else if (page == STAFF_GIVE_CREDIT)
		marquee_add_labelled(marquee, "Cr", records->credits);
	else if (page == STAFF_TICKETS_BY_HAND)
		marquee_add_labelled(marquee, "to", records->tickets_owed);
	else
		marquee_add_labelled(marquee, "no", period_number(&records->counts.meters));
}

/* Lights the pad that the staff should press next. */
void staff_draw(const struct staff *staff, enum staff_page page, const struct records *records,
		const struct rules *rules, struct frame *frame)
{
	struct marquee marquee = { frame->width };

	if (frame_before(frame, staff->done_until)) {
		frame_text(frame, "do");
		frame_light_all(frame, rules->color, rules->pads);
		if (frame_before(frame, staff->done_until - DONE_LENGTH + BLINK))
			frame_sound(frame, CUE_CHIME, 1047);
	} else if (frame_before(frame, staff->asked_until)) {
		frame_text(frame, "P2");
		if (frame_beat(frame, staff->since, BLINK) % 2 == 0)
			frame_light(frame, CONFIRM_PAD, rules->color[CONFIRM_PAD]);
	} else {
		if (has_change(page, records) || list_length(page, records))
			frame_light(frame, ASK_PAD, rules->color[ASK_PAD]);
		list_page(&marquee, page, staff->item, records);
		marquee_draw(&marquee, MIN(MAX(staff->since, staff->asked_until), frame->time),
			     frame);
	}
}
