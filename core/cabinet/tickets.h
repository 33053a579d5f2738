/*
 * A ticket dispenser: its motor runs while tickets are owed, and each notch pays one.
 *
 * A power cut brings back the debt as it was last stored. So the motor may be one ticket ahead of
 * that, and only for a moment: on a slow disk it pauses between tickets.
 */
#pragma once

#include "core/event.h"

struct tickets {
	int64_t stored; /* the most that the disk may hold, or NOTHING_STORED */
	bool paying;	/* it is running, or waits only for the disk */
	bool running;
	bool jammed;
	usec_t jam_at;	    /* while it is running */
	usec_t ahead_until; /* after a notch */
	usec_t coasts_until;
};

void tickets_earn(struct records *records, const struct ticket_rules *rules, int score, bool won);
void tickets_set(struct tickets *tickets, struct records *records, int owed);
void tickets_notch(struct tickets *tickets, struct records *records, const struct rules *rules,
		   usec_t now);
/* After each event. */
void tickets_follow(struct tickets *tickets, const struct records *records,
		    const struct rules *rules, bool may_run, usec_t now);
usec_t tickets_deadline(const struct tickets *tickets, const struct records *records);
