/*
 * The service pages of a paid cabinet: they read the books, and make the three changes that bar
 * staff need. Pad 1 steps through a list, or asks for the page's change. Pad 2 confirms that
 * change.
 */
#pragma once

#include "core/cabinet/marquee.h"
#include "core/records.h"

enum staff_page {
	STAFF_PERIOD,
	STAFF_TOTALS,
	STAFF_RECENT,
	STAFF_GIVE_CREDIT,
	STAFF_TICKETS_BY_HAND,
	STAFF_COLLECT,
	STAFF_PAGES,
};

/* Zero it when a page is opened. */
struct staff {
	int item;     /* in the page's list */
	usec_t since; /* when the digits began to show what they show */
	usec_t asked_until, done_until;
};

/* Returns whether a press of this pad would confirm a change. */
bool staff_confirms(const struct staff *staff, int pad, usec_t now);
/* Returns true if the page's change has been confirmed. The caller then makes it. */
bool staff_press(struct staff *staff, enum staff_page page, int pad, const struct records *records,
		 usec_t now);
void staff_draw(const struct staff *staff, enum staff_page page, const struct records *records,
		const struct rules *rules, struct frame *frame);
