#include "board/input/debounce.h"

/* Edges closer together than this are one burst: one movement of the contact. */
#define BURST_GAP MS(10)
/* A line that was just given its pull-up reads as closed until its capacitor has charged. */
#define PULL_UP_TIME MS(50)

/* Records the contact's new level. If the button's state differs, it will change at `due`. */
static void schedule_change(struct debouncer *debouncer, int button, bool closed, usec_t due)
{
	debouncer->contact[button].closed = closed;
	debouncer->contact[button].due = due;
	if (closed == !!(debouncer->down & BIT(button)))
		debouncer->settling &= ~BIT(button);
	else
		debouncer->settling |= BIT(button);
}

void debounce_edge(struct debouncer *debouncer, int button, bool closed, usec_t time)
{
	struct contact *contact = &debouncer->contact[button];
	bool down = debouncer->down & BIT(button);
	usec_t long_at = contact->first_edge + contact->timing.debounce * 3 / 4;

	if (time - contact->last_edge > BURST_GAP) {
		contact->first_edge = time;
		contact->spikes = 0;
	} else {
		contact->long_bounces += contact->last_edge < long_at && time >= long_at;
	}
	contact->last_edge = time;
	/*
	 * A contact that opens before its press has settled is a glitch. So are two equal edges in
	 * a row: the edge between them was too quick to be seen.
	 */
	if (!down && (contact->closed ? !contact->initial : !closed)) {
		contact->counts.glitches++;
		contact->spikes++;
	}
	if (down)
		contact->counts.worst_bounce_us =
			MAX(contact->counts.worst_bounce_us, time - contact->first_edge);

	contact->initial = false;
	schedule_change(debouncer, button, closed,
			time + (closed ? contact->timing.glitch : contact->timing.debounce));
}

void debounce_restart(struct debouncer *debouncer, int button, bool closed, usec_t time)
{
	debouncer->contact[button].initial = true;
	schedule_change(debouncer, button, closed, closed ? time + PULL_UP_TIME : time);
}

usec_t debounce_deadline(const struct debouncer *debouncer, int *button)
{
	usec_t earliest = NEVER;

	FOR_EACH_BIT(candidate, debouncer->settling) {
		if (debouncer->contact[candidate].due < earliest) {
			earliest = debouncer->contact[candidate].due;
			*button = candidate;
		}
	}
	return earliest;
}

enum event_type debounce_settle(struct debouncer *debouncer, int button)
{
	struct contact *contact = &debouncer->contact[button];
	struct contact_counts *counts = &contact->counts;

	debouncer->settling &= ~BIT(button);
	debouncer->down ^= BIT(button);
	if (contact->initial)
		return contact->closed ? EVENT_FOUND_HELD : EVENT_LET_GO;
	if (!contact->closed)
		return EVENT_RELEASE;
	counts->presses++;
	counts->glitches = MAX(counts->glitches - contact->spikes, 0);
	counts->worst_bounce_us =
		MAX(counts->worst_bounce_us, contact->last_edge - contact->first_edge);
	contact->spikes = 0;
	return EVENT_PRESS;
}
