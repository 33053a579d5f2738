/*
 * The records: everything that outlasts a power cut. The core keeps them up to date, and the daemon
 * stores them. A new counter needs its field here, its row in records.c, and the line that counts.
 */
#pragma once

#include "core/books.h"
#include "core/fields.h"
#include "core/rules.h"
#include "core/scoreboards.h"

#define RECENT_DAYS 4
#define DAY_ROWS MAX_GAMES
#define RECENT_RESTORES 16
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

/* The counts of one game. */
struct score {
	int64_t plays, wins;
	int64_t points; /* the sum of all scores */
	int64_t credits_spent;
	int64_t scores[MAX_STEPS + 1]; /* the games played to their end, by their score */
};

/* All that only rises. Its `scores` leave out the games whose rules a preset changed. */
struct counts {
	struct meters meters;
	struct score game[MAX_GAMES];
};

/* The board counts these, and the daemon copies them into the records. */
struct contact_counts {
	int64_t presses;
	int64_t glitches;
	usec_t worst_bounce_us;
};

/* What a day keeps of one game, apart from its counts. */
struct day_game {
	int64_t best;
	int64_t timed_plays, play_ms; /* versions before 1.3 timed no play */
};

/* The plays of one game under one preset. An unused row has no `preset`. */
struct day_row {
	char preset[PRESET_LABEL_SIZE];
	int64_t game;
	struct score score;
	struct day_game detail;
};

/* The figures that the version which counted a day did not keep. */
enum unknown {
	UNKNOWN_SINCE_1_2 = 1 << 0, /* hints, solves and credits spent */
	UNKNOWN_SINCE_1_3 = 1 << 1, /* free credits, scores and times */
};

/* The part of one day that one run of the daemon saw. Its counts only rise. */
struct day {
	int64_t id;	   /* a run starts with a random one, and counts up from it */
	int64_t date;	   /* in days from 1970; 0 until it is known */
	int64_t clock_set; /* 0 or 1 */
	int64_t coins, free_credits;
	int64_t hints, solves;
	int64_t minutes_awake;
	int64_t faults; /* the set of faults that were raised */
	struct score game[MAX_GAMES];
	struct day_game detail[MAX_GAMES];

	/* The layout does not describe the date, or what follows. The history fills in these three.
	 */
	int64_t unknown;	  /* a set of enum unknown */
	int64_t earliest, latest; /* without a clock: the dates that it lies between, or 0 */
	struct day_row
		row[DAY_ROWS]; /* `game` and `detail` are their sums. A sum of days has none */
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
	OVERRIDE_PRESET = 1 << 8,
	OVERRIDE_MEANWHILE = 1 << 9,
};

/* The state that commands and wins leave behind. */
struct overrides {
	int64_t arming;		    /* an enum arming, from `enable` or `disable` */
	int64_t armed_closed;	    /* whether the enable switch was closed at that command */
	int64_t slept_at, woken_at; /* the minute of a `sleep` or `wake` that still holds, or 0 */
	int64_t awake_until;	    /* the minute at which a `wake until` ends, or 0 */
	int64_t volume;
	int64_t config_volume;	 /* the config's volume when `volume` was set */
	int64_t latched;	 /* 0 or 1 */
	int64_t won;		 /* 1 from a win until the next Reset or game */
	int64_t win_id;		 /* of the last win */
	int64_t win_unconfirmed; /* 1 until the room's software has answered the call for it */
	int64_t resume_game, resume_round; /* where the next game begins; a round of 0 for none */
	int64_t resume_puzzle;		   /* tells that puzzle from others; see resume.h */
	int64_t reserved;		   /* the price of the paid game that is in progress */
	int64_t preset;			   /* the id of the one that was chosen */
	/* The choice that was made during the hours of a preset, and its minute, or 0. */
	int64_t meanwhile_preset, meanwhile_at;
	int64_t given; /* the set of overrides given since power-on; it is not stored */
};

/*
 * The counts are the sum of this card's own and those that restores have brought. There is no
 * padding, so two of these can be compared as bytes.
 */
struct records {
	int64_t origin; /* random: it tells this card's counts from any other's */
	struct counts counts;
	/* A game is charged only when it ends, so a power cut refunds it. */
	int64_t credits;
	int64_t tickets_owed;
	int64_t clears, restores, undos; /* how often each was done */
	int64_t score_clears;		 /* how often a top ten or a preset's scores were cleared */
	struct contact_counts button[BUTTON_COUNT];
	int64_t unanswered[MAX_PADS]; /* consecutive games, up to DEAD_PAD_GAMES */
	struct overrides overrides;
	struct recent recent;
	/* The last requests to restore or to undo, the newest first. A backup does not hold them.
	 */
	int64_t restore_id[RECENT_RESTORES];
	struct day day[RECENT_DAYS]; /* of this run, today first */

	struct scoreboards scoreboards;
	struct periods periods;
	struct counts cleared; /* the counts at the last `stats clear` */
};

/* The rest of the records changes only together with something in this many first bytes. */
#define RECORDS_HEAD_SIZE offsetof(struct records, day[1])

/* records_layout leaves out the counts, the ids and the days. */
extern const struct field_group records_layout[], counts_layout[], day_layout[], day_row_layout[];

/* Adds the stored records to `ours`, which hold what has happened since power-on. */
void records_merge(struct records *ours, const struct records *stored);
bool records_have_restore(const struct records *records, int64_t id);
void records_note_restore(struct records *records, int64_t id);
/* Carries out `stats clear`. */
void records_clear(struct records *records);
/* Gives the rise of the counts since the last `stats clear`. */
void records_stats(const struct records *records, struct counts *stats);
/* Gives how many games ended with each score since then, on one scoreboard. */
void records_spread(const struct records *records, int game, const char *preset,
		    int64_t scores[MAX_STEPS + 1]);
/* Returns whether `older`, which is of the same card, holds nothing that `newer` lacks. */
bool records_descend(const struct records *newer, const struct records *older);

/* Returns the plays of all games together. */
int64_t plays_of(const struct score game[MAX_GAMES]);
/* Returns the day's row for that game and preset, which it adds if need be, or NULL if it is full.
 */
struct day_row *day_row(struct day *day, int game, const char *preset);
/* Adds the plays of a row to the day. Returns false, and adds nothing, if the day is full. */
bool day_add(struct day *day, const struct day_row *more);
/* Returns the sum of a day's counts. A day of size 0 is not worth keeping. */
int64_t day_size(const struct day *day);
