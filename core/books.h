/*
 * The part of the records that accounts for money. Only the undo of a restore lowers a meter, and
 * the meters always balance:
 *
 *     opening + coins + given == credits held + spent + removed
 *     tickets earned + added == tickets owed + paid + by hand + written off
 *
 * A collection period is the rise of the meters between two collections. Amounts of credit are in
 * coin pulses, and a time is a minute as in hours.h, or 0 if the clock was not set.
 */
#pragma once

#include "core/base.h"

#define KEPT_PERIODS 100
#define KEPT_ENTRIES 20

struct meters {
	int64_t opening; /* credits that came with an upgrade or a restore, and no meter explains */
	int64_t coins, given, spent, removed;
	int64_t paid_games, refunds;
	int64_t tickets_earned, tickets_added, tickets_paid, tickets_by_hand;
	int64_t tickets_written_off; /* another card owed them, and no restore brought that debt */
	int64_t socket_coins;	     /* from the command `coin` */
	int64_t credits_added, credits_removed; /* by an operator */
	int64_t hints, solves;
	int64_t collections;
};

/* The figures of a period, in the order of its report. */
enum period_figure {
	PERIOD_FROM,
	PERIOD_TO,
	PERIOD_COINS,
	PERIOD_FREE_CREDITS,
	PERIOD_PAID_GAMES,
	PERIOD_REFUNDS,
	PERIOD_TICKETS_EARNED,
	PERIOD_TICKETS_PAID,
	PERIOD_TICKETS_BY_HAND,
	PERIOD_TICKETS_OWED,
	PERIOD_FIGURES,
};

struct periods {
	int64_t is_open;     /* 0 until the first power-on has noted its time */
	int64_t opened_at;   /* the beginning of the open period */
	struct meters start; /* the meters at that time */
	int64_t closed[PERIOD_FIGURES][KEPT_PERIODS]; /* the newest first */
};

/* These numbers are stored, so add new ones only at the end. */
enum entry_kind {
	ENTRY_NONE,
	ENTRY_POWER_ON, /* amount: the credits held */
	ENTRY_COINS,
	ENTRY_GAME,   /* amount: its price; detail: its score */
	ENTRY_REFUND, /* amount: its price; detail: an enum refund_cause */
	ENTRY_CREDITS_GIVEN,
	ENTRY_CREDITS_REMOVED,
	ENTRY_TICKETS_ADDED,
	ENTRY_TICKETS_BY_HAND,
	ENTRY_COLLECTION, /* amount: the coins; detail: the period's number */
	ENTRY_RESTORE,	  /* amount: the credits held afterwards */
	ENTRY_UNDO,	  /* the same */
	ENTRY_KINDS,
};

enum refund_cause {
	REFUND_POWER_CUT,
	REFUND_COMMAND,
	REFUND_STOP,
	REFUND_SERVICE,
	REFUND_ASLEEP,
	REFUND_DISABLED,
	REFUND_LOST_PART,
	REFUND_STUCK_PAD,
	REFUND_STALL,
	REFUND_LATCHED,
	REFUND_TOO_FEW_PLAYERS,
	REFUND_CAUSES,
};

/* The last things that touched money, the newest first. */
struct recent {
	int64_t kind[KEPT_ENTRIES], time[KEPT_ENTRIES];
	int64_t amount[KEPT_ENTRIES], detail[KEPT_ENTRIES], tickets[KEPT_ENTRIES];
};

struct entry {
	enum entry_kind kind;
	int64_t time, amount, detail, tickets;
};

void recent_add(struct recent *recent, struct entry entry);
struct entry recent_get(const struct recent *recent, int age);
/* Fills in the counts of `figure` with the rise of the meters from `start` to `now`. */
void period_count(const struct meters *start, const struct meters *now,
		  int64_t figure[PERIOD_FIGURES]);
/* Gives the figures of the open period (age 0) or of an earlier one. Returns false if it is not
 * kept. */
bool period_get(const struct periods *periods, const struct meters *now, int64_t tickets_owed,
		int age, int64_t figure[PERIOD_FIGURES]);
/* Closes the open period at `time`, and opens the next. */
void period_close(struct periods *periods, struct meters *now, int64_t tickets_owed, int64_t time);
/* These return the credits that should be held, and the tickets that should be owed. */
int64_t meters_credits(const struct meters *meters);
int64_t meters_tickets(const struct meters *meters);
/* Makes the meters explain the credits held and the tickets owed. No period's figure changes. */
void meters_balance(struct meters *meters, int64_t held, int64_t owed);

static inline int64_t period_number(const struct meters *meters)
{
	return meters->collections + 1;
}
