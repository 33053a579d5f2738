/*
 * The records: everything that outlasts a power cut. The core keeps them up to date, and the daemon
 * stores them. A new counter needs its field here, its row in records.c, and the line that counts.
 */
#pragma once

#include "core/books.h"
#include "core/fields.h"
#include "core/rules.h"

#define RECENT_DAYS 4
#define RECENT_RESTORES 8
/* Warn after this many consecutive games in which a pad was asked for and never pressed. */
#define DEAD_PAD_GAMES 10

/* What the cabinet knows of the records on the disk. daemon/storage/storage.h has the details. */
enum records_state {
	RECORDS_LOADING,
	RECORDS_READY,
	RECORDS_UNREADABLE,
	RECORDS_TOO_NEW,
	RECORDS_STATES,
};

struct score {
	int64_t plays, wins, best;
	int64_t points; /* the sum of all scores */
	int64_t credits_spent;
};

/* What a player of one game is compared with. */
struct standings {
	int64_t scores[MAX_STEPS + 1]; /* the games that were played to their end, by their score */
	int64_t best_today, best_date;
};

/* The board counts these, and the daemon copies them into the records. */
struct contact_counts {
	int64_t presses;
	int64_t glitches;
	usec_t worst_bounce_us;
};

/* The part of one day that one run of the daemon saw. Its counts only rise. */
struct day {
	int64_t id;	   /* a run starts with a random one, and counts up from it */
	int64_t date;	   /* in days from 1970; 0 until it is known */
	int64_t clock_set; /* 0 or 1 */
	struct score game[MAX_GAMES];
	int64_t coins;
	int64_t hints, solves;
	int64_t minutes_awake;
	int64_t faults; /* the set of faults that were raised */
};

enum arming {
	ARMING_NONE,
	ARMING_ENABLED,
	ARMING_DISABLED,
};

/* The fields of one override belong together: a merge takes all of them from the same side. */
enum override {
	OVERRIDE_ARMING = 1 << 0,
	OVERRIDE_SLEEP = 1 << 1,
	OVERRIDE_VOLUME = 1 << 2,
	OVERRIDE_LATCH = 1 << 3,
	OVERRIDE_WON = 1 << 4,
	OVERRIDE_CALL = 1 << 5,
	OVERRIDE_RESUME = 1 << 6,
	OVERRIDE_RESERVED = 1 << 7,
};

/* The state that commands and wins leave behind. */
struct overrides {
	int64_t arming;		    /* an enum arming, from `enable` or `disable` */
	int64_t armed_closed;	    /* whether the enable switch was closed at that command */
	int64_t slept_at, woken_at; /* the minute of a `sleep` or `wake` that still holds, or 0 */
	int64_t volume;
	int64_t config_volume;	 /* the config's volume when `volume` was set */
	int64_t latched;	 /* 0 or 1 */
	int64_t won;		 /* 1 from a win until the next Reset or game */
	int64_t win_id;		 /* of the last win */
	int64_t win_unconfirmed; /* 1 until the room's software has answered the call for it */
	int64_t resume_game, resume_round; /* where the next game begins; a round of 0 for none */
	int64_t resume_puzzle;		   /* tells that puzzle from others; see resume.h */
	int64_t reserved;		   /* the price of the paid game that is in progress */
	int64_t given; /* the set of overrides given since power-on; it is not stored */
};

/* Every field is an int64_t, so there is no padding and two of these can be compared as bytes. */
struct records {
	int64_t origin; /* random: it tells these records from others that began from nothing */
	struct score game[MAX_GAMES];
	struct standings standings[MAX_GAMES];
	int64_t coins, socket_coins, lifetime_coins;
	/* A game is charged only when it ends, so a power cut refunds it. */
	int64_t credits;
	int64_t credits_added, credits_removed; /* by an operator */
	int64_t paid_games, credits_spent, refunds;
	/* Invariant: earned + added == paid + removed + owed. */
	int64_t tickets_earned, tickets_added, tickets_paid, tickets_removed, tickets_owed;
	int64_t hints, solves;
	int64_t clears, restores; /* how often each was done */
	struct contact_counts button[BUTTON_COUNT];
	int64_t unanswered[MAX_PADS]; /* consecutive games, up to DEAD_PAD_GAMES */
	struct overrides overrides;
	struct meters meters;
	struct periods periods;
	struct recent recent;

	/* The layout does not describe these two, and a backup's records do not hold them. */
	int64_t restore_id[RECENT_RESTORES]; /* of the last restores, the newest first */
	struct day day[RECENT_DAYS];	     /* of this run, today first */
};

extern const struct field_group records_layout[], day_layout[];

/* Adds the stored records to `ours`, which hold what has happened since power-on. */
void records_merge(struct records *ours, const struct records *stored);
/* Replaces `ours` by a backup's records. The id of the request is in backup->restore_id[0]. */
void records_restore(struct records *ours, const struct records *backup);
bool records_have_restore(const struct records *records, int64_t id);
/* Carries out `stats clear`. */
void records_clear(struct records *records);
/* Returns whether `newer` grew out of `older`, so that `older` holds nothing worth keeping. */
bool records_descend(const struct records *newer, const struct records *older);

/* Returns the plays of all games together. */
int64_t records_plays(const struct records *records);

/* Returns the sum of a day's counts. A day of size 0 is not worth keeping. */
int64_t day_size(const struct day *day);
