/*
 * What the owner may decide about play. Pads count from 0 here; only people count from 1.
 * Wherever a limit can be switched off, 0 switches it off.
 */
#pragma once

#include "core/frame.h"

#define MAX_TEMPOS 8
#define SEED_RANDOM (-1)

enum game_id {
	GAME_CLASSIC,
	GAME_PRACTICE,
	GAME_GRID,
	GAME_COUNT,
};

enum control {
	CONTROL_START,
	CONTROL_STRICT,
	CONTROL_REPLAY,
	CONTROL_NEXT,
	CONTROL_RESET,
	CONTROL_GAME,
	CONTROL_COIN,
	CONTROL_SOLVE,
	CONTROL_SERVICE, /* a switch, and so the one control that is no action */
	CONTROL_COUNT,
};

/* Buttons are numbered pads first, then controls. */
#define BUTTON(control) (MAX_PADS + (control))
#define BUTTON_COUNT BUTTON(CONTROL_COUNT)

struct numbers {
	int count;
	uint8_t item[MAX_STEPS];
};

/* Where a number stands in the list, or -1. */
static inline int numbers_find(const struct numbers *numbers, int number)
{
	int place = numbers->count - 1;

	while (place >= 0 && numbers->item[place] != number)
		place--;
	return place;
}

struct durations {
	int count;
	usec_t item[MAX_TEMPOS];
};

/* For a game that reveals one sequence, a step more each round. */
struct series_rules {
	int steps;
	usec_t gap;
	usec_t timeout;
	struct numbers sequence; /* empty for a random one */
};

struct rules {
	int pads;
	struct rgb color[MAX_PADS];
	int pitch[MAX_PADS];
	uint32_t wired;	      /* the controls that have a button */
	struct numbers games; /* of enum game_id */
	int64_t seed;
	usec_t abandon;
	usec_t attract;
	usec_t stuck;
	int coins_per_game;
	usec_t win_hold; /* 0 latches it until Reset */
	bool win_wired;
	int volume;

	struct {
		struct series_rules series;
		int first_round;
		bool strict;
		int lives;
		struct numbers speed_up_at;
		struct durations note_length;
	} classic;

	struct {
		struct series_rules series;
		usec_t note_length;
		bool show_key;
	} practice;

	struct {
		int first_level, last_level;
		int wins_per_level;
		usec_t blink;
		int lives;
	} grid;
};
