/*
 * A ticket dispenser: its motor runs while tickets are owed, and each notch pays one.
 *
 * After a power cut, the cabinet owes what it last stored, and pays that again. So the motor may
 * run only one ticket ahead of the disk, and only for a moment. On a slow disk it pauses between
 * tickets.
 */
#pragma once

#include "core/event.h"

struct tickets {
	int64_t stored; /* the most that the disk may owe, or NOTHING_STORED */
	bool paying;	/* the motor runs, or waits only for the disk */
	bool running;
	bool jammed;
	usec_t jam_at;	    /* when the running motor counts as jammed */
	usec_t ahead_until; /* how long it may run ahead of the disk */
	usec_t coasts_until;
};

/* Returns the tickets that a paid game earns by being played to its end. */
int tickets_for(const struct ticket_rules *rules, int rounds, bool won);
void tickets_notch(struct tickets *tickets, struct records *records, const struct rules *rules,
		   usec_t now);
/* Starts or stops the motor. Call it after each event. */
void tickets_follow(struct tickets *tickets, const struct records *records,
		    const struct rules *rules, bool may_run, usec_t now);
usec_t tickets_deadline(const struct tickets *tickets, const struct records *records);
