/* What a client may know of the cabinet. By default, nothing here reveals an unplayed step. */
#pragma once

#include "core/records.h"

#define MAX_FIGURES 3

enum mode {
	MODE_LOADING, /* the stored records have not been read yet */
	MODE_SELFTEST,
	MODE_PLAY,
	MODE_ATTRACT,
	MODE_SERVICE,
	MODE_ASLEEP,
	MODE_DISABLED,
	MODE_COUNT,
};

enum hours_state {
	HOURS_NONE,
	HOURS_OPEN,
	HOURS_CLOSED,
	HOURS_NO_CLOCK,
	HOURS_NO_ZONE,
	HOURS_STATES,
};

/* Signs of wear, shown as A1, A2 and so on. They change no rule. */
enum warning {
	WARNING_DEAD_PAD,
	WARNING_BOUNCING,
	WARNING_NOISY,
	WARNING_COUNT,
};

enum phase {
	PHASE_IDLE,
	PHASE_PLAYBACK,
	PHASE_RESPONSE,
	PHASE_MISTAKE,
	PHASE_BETWEEN,
	PHASE_WON,
	PHASE_LOST,
	PHASE_COUNT,
};

/* Something that only one game reports: a number, or a list of pads. */
struct figure {
	const char *name; /* NULL if the place is unused */
	bool is_list;
	bool is_secret; /* it gives the answer away, so players must not see it */
	int number;
	struct numbers pads;
};

/* Why a round went wrong, or a game ended early. */
enum cause {
	CAUSE_NONE,
	CAUSE_WRONG,
	CAUSE_TOO_SLOW,
	CAUSE_TOO_FEW_PLAYERS,
	CAUSE_ABANDONED,
	CAUSE_COMMAND,
	CAUSE_STOP,
	CAUSE_SERVICE,
	CAUSE_ASLEEP,
	CAUSE_DISABLED,
	CAUSE_LOST_PART,
	CAUSE_STUCK_PAD,
	CAUSE_STALL,
	CAUSE_LATCHED,
	CAUSE_COUNT,
};

struct mistake {
	enum cause cause;
	int out;	 /* the pad that it put out, or NO_PAD */
	int starts_over; /* true if Strict has sent the player back to the first round */
};

enum verdict {
	VERDICT_NONE, /* no game has ended since the last start, Reset or choice of game */
	VERDICT_WON,
	VERDICT_LOST,
	VERDICT_SOLVED,
	VERDICT_INTERRUPTED,
	VERDICT_COUNT,
};

enum best_kind {
	BEST_NONE,
	BEST_TODAY,
	BEST_EVER,
};

/* How the last game ended. It has no padding. */
struct game_result {
	const char *prompt; /* the id of the game's own words for that ending */
	usec_t ended_at;
	enum verdict verdict;
	enum cause cause;
	enum best_kind best;
	int game, score, mistakes, seconds, tickets;
	int beat; /* the percentage of earlier games that scored less; negative if not known */
	int place[TOP_KINDS]; /* in each top ten, counted from 1, or 0 */
	int has_fixed_answer;
	uint32_t winners; /* the pads that won, in a game in which each player has one */
	char preset[PRESET_LABEL_SIZE], scoreboard[PRESET_LABEL_SIZE]; /* as in struct choice */
};

/* A status is zeroed before it is filled in, so that two can be compared as bytes. */
struct status {
	enum mode mode;
	enum records_state records;
	enum hours_state hours;
	int opens_at, closes_at;  /* minutes; at least one of them is 0 */
	int preset, preset_until; /* as in struct choice */
	int game;
	struct numbers games;
	enum phase phase;
	int round, rounds, completed;
	int length, progress;
	int hints;
	int last_tickets;
	int resume_round;			     /* 0 unless the next game resumes */
	int last_score, last_beat, best, best_today; /* negative if not known */
	int lives;				     /* negative if unlimited */
	bool strict, reversed, failed, interrupted, solved, waiting;
	int64_t game_id; /* changes when a game starts or ends, at Reset and at a choice of game */
	usec_t started_at; /* of the game in progress */
	struct mistake last_mistake;
	struct game_result result;
	struct figure figure[MAX_FIGURES];
	const char *prompt; /* the id, in languages/, of what the player should know or do now */
	uint32_t obstacles; /* why nobody can play: a set of enum result */
	uint32_t accepts;   /* the controls that would act now */
	char digits[MAX_DIGITS + 1];
	int64_t credits;
	int coins_per_game;
	int64_t tickets_owed;
	int64_t period, period_coins;
	bool enabled, won, win_output, win_output_lost, latched, jammed;
	bool win_known; /* if false, `won` and `latched` may be true in records not read yet */
	int64_t win_id; /* 0 unless a win stands */
	bool win_due, win_call_overdue; /* see core/cabinet/win.h */
	int volume;
	uint32_t stuck;			  /* buttons */
	uint32_t warnings[WARNING_COUNT]; /* buttons */
};
