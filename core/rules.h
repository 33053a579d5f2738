/*
 * The owner's settings for play. Pads count from 0 here, and from 1 in what people read and write.
 * For any limit that can be switched off, 0 means off.
 */
#pragma once

#include "core/frame.h"
#include "core/hours.h"

#define MAX_GAMES 8
#define MAX_TEMPOS 8
#define SEED_RANDOM (-1)

enum control {
	CONTROL_START,
	CONTROL_STRICT,
	CONTROL_REPLAY,
	CONTROL_NEXT,
	CONTROL_RESET,
	CONTROL_GAME,
	CONTROL_COIN,
	CONTROL_SOLVE,
	CONTROL_SERVICE,
	CONTROL_HINT,
	CONTROL_ENABLE,
	CONTROL_NOTCH, /* the ticket dispenser's sensor, which pulses once for each ticket */
	CONTROL_SKIP,  /* only a command; it has no button */
	CONTROL_COUNT,
};

/* The controls that are read as a level, open or closed. The others act once for each press. */
#define SWITCHES (BIT(CONTROL_SERVICE) | BIT(CONTROL_ENABLE) | BIT(CONTROL_NOTCH))

/* Buttons are numbered pads first, then controls. */
#define BUTTON(control) (MAX_PADS + (control))
#define BUTTON_COUNT BUTTON(CONTROL_COUNT)
/* A set of buttons is a uint32_t. Its top bit cannot be used: FOR_EACH_BIT works on an int. */
_Static_assert(BUTTON_COUNT < 32, "too many buttons for a bit set");

struct numbers {
	int count;
	uint8_t item[MAX_STEPS];
};

/* Returns the index of `number` in the list, or -1. */
static inline int numbers_find(const struct numbers *numbers, int number)
{
	int place = numbers->count - 1;

	while (place >= 0 && numbers->item[place] != number)
		place--;
	return place;
}

/* If only one was written, the items after it are those that would follow it in proportion. */
struct durations {
	int count;
	usec_t item[MAX_TEMPOS];
};

/* Storage for a game's private settings struct, which its struct game_info describes. */
struct game_settings {
	int64_t room[64];
};

struct ticket_rules {
	int per_round, per_win;
	int least, most; /* for one game */
	usec_t jam;	 /* the motor has jammed if it runs this long with no notch */
};

struct rules {
	int pads;
	struct rgb color[MAX_PADS];
	int pitch[MAX_PADS];
	uint32_t wired; /* the controls that have a button */
	uint32_t outputs_wired;
	struct numbers games; /* the ids of the games on offer */
	int64_t seed;
	usec_t abandon;
	usec_t attract;
	usec_t stuck;
	int coins_per_game;
	bool pad_starts;
	bool enabled;	 /* the state with no stored records, and after each Reset */
	usec_t win_hold; /* 0 latches the win output until Reset */
	bool latch;	 /* a win is latched until Reset, even though its output is only a pulse */
	bool calls_on_win; /* [web] on_won is set */
	int digits;	   /* of the display */
	int volume;
	bool guide; /* for a player who cannot see */
	struct hours hours;
	struct ticket_rules tickets;
	/* There is no config, so these are defaults. They must not overwrite stored records. */
	bool provisional;
	struct game_settings settings[MAX_GAMES]; /* by id */
};

static inline bool rules_latch(const struct rules *rules)
{
	return rules->latch || !rules->win_hold;
}
