/* What outlasts a power cut. The core keeps it up to date; storing it is the daemon's job. */
#pragma once

#include "core/rules.h"

#define RECENT_DAYS 4
/* A pad that this many games running have asked for in vain is warned of. */
#define DEAD_PAD_GAMES 10

/* An operator's word */
enum arming {
	ARMING_NONE,
	ARMING_ENABLED,
	ARMING_DISABLED,
};

struct score {
	int64_t plays, wins, best;
	int64_t points; /* the sum of all scores */
};

/* One run's part of a day. It only ever grows. */
struct day {
	int64_t id;	   /* a run starts with one that no other has, and counts on from it */
	int64_t date;	   /* in days from 1970; 0 until it is known */
	int64_t clock_set; /* 0 or 1 */
	struct score game[MAX_GAMES];
	int64_t coins;
	int64_t minutes_awake;
	int64_t faults; /* the set that has been raised */
};

/* All of one type, so that there is no padding and two may be compared as bytes. */
struct records {
	struct score game[MAX_GAMES];
	int64_t coins, socket_coins, lifetime_coins;
	/* A game is paid for out of these only as it ends, so a power cut refunds it. */
	int64_t credits;
	int64_t credits_added, credits_removed; /* by an operator */
	/* Earned and added are always paid, removed and owed. */
	int64_t tickets_earned, tickets_added, tickets_paid, tickets_removed, tickets_owed;
	int64_t hints;
	int64_t clears;		      /* how often the scores have been cleared */
	int64_t unanswered[MAX_PADS]; /* games running, up to DEAD_PAD_GAMES */
	int64_t arming;
	int64_t armed_closed; /* the enable switch, when that word was given */
	int64_t volume;
	int64_t config_volume;	    /* what the rules said when `volume` was set */
	int64_t latched;	    /* 0 or 1 */
	int64_t won;		    /* 0 or 1: and neither reset nor started since */
	int64_t slept_at, woken_at; /* the minute of an order that overrides the hours, or 0 */
	/* Of this run, today first. Those before it are here until they can have been filed. */
	struct day day[RECENT_DAYS];
};

/* One that has none is not worth keeping. */
static inline bool day_has_counts(const struct day *day)
{
	bool played = false;

	for (int id = 0; id < MAX_GAMES; id++)
		played |= day->game[id].plays;
	return played || day->coins || day->minutes_awake || day->faults;
}
