/*
 * The state of a game, and the struct game_type that each game's file fills in with the help of
 * flow.h, series.h and effects.h. None of those files includes game.h, which calls them.
 */
#pragma once

#include "core/catalog.h"
#include "core/event.h"
#include "core/games/feedback.h"
#include "core/notice.h"
#include "core/status.h"

/* How a game came out, left for the cabinet to collect. */
struct outcome {
	bool is_play; /* it belongs in the records */
	bool won;     /* by the player */
	bool pays;    /* it fires the win output */
	bool may_be_best;
	bool played_out; /* to a win or a loss of the player's own */
	int score;
};

/* What a type of game starts with and asks for, under its settings. */
struct game_terms {
	int rounds;	   /* the number of the round that wins */
	int lives;	   /* 0 if they are not counted */
	bool endless;	   /* no mistake ever ends it */
	bool strict;	   /* at first */
	bool reversed;	   /* the answer runs last to first */
	bool hides_answer; /* after a mistake */
	bool no_restart;
	bool early_answer; /* the right first pad counts during the last note */
	int fewest_pads;
	uint32_t needed_pads;
};

struct game {
	const struct rules *rules;
	const struct game_type *type;
	const void *settings; /* the type's own struct */
	int id;
	struct game_terms terms;
	uint64_t random;
	uint32_t usable; /* the pads that a new game may have; the cabinet sets it */
	uint32_t pads;	 /* those in this game; the others do nothing */
	bool pads_missing;

	enum phase phase;
	uint32_t generation;
	usec_t now;
	usec_t since; /* when the phase's show begins: after the note of the press that led to it */
	usec_t due;   /* the phase's timer */
	usec_t waited; /* for the player, up to `now`, since the last good press */

	uint8_t sequence[MAX_STEPS];
	int length;   /* of the series in this round */
	int beat;     /* how far its playback has come */
	int progress; /* how much of it is answered */
	int round;
	int completed;
	int hints;
	int best_run;	     /* the most that was completed before the game last started over */
	int lives;	     /* left; negative if they are not counted */
	bool strict_toggled; /* away from terms.strict */
	bool interrupted;
	bool solved;
	bool failed;  /* this round has gone wrong */
	bool pressed; /* a pad has been taken as an answer, right or wrong */

	struct feedback feedback;
	uint32_t notes;
	struct outcome outcome;
	struct notices notices;
	int64_t state[8]; /* room for the type's own struct, zeroed as each game begins */
};

/* In these phases, `button` acts as `control` if that has no button of its own. */
struct stand_in {
	uint32_t phases;
	enum control button, control;
};

struct game_type {
	struct game_info info;
	/* For each phase, the controls that reach `act`. Reset is taken in all, and never does. */
	uint32_t accepts[PHASE_COUNT];
	struct stand_in stand_ins[4];
	bool waits_for_start; /* a pad starts it only where Start has no button */
	bool never_abandoned;
	bool keeps_result; /* `won` and `lost` last until Reset */
	bool wins_nothing; /* a player's win fires no output and earns no ticket, since it is easy
			      to arrange */

	struct game_terms (*terms)(const void *settings);
	void (*act)(struct game *game, enum control control);
	/* Called only in `response`, for a pad of this game. */
	void (*press)(struct game *game, int pad);
	void (*expire)(struct game *game);
	void (*draw)(const struct game *game, struct frame *frame);
	/* These may be NULL. `figures` finds them zeroed; `prompt` gives NULL for the usual one. */
	void (*figures)(const struct game *game, struct figure figures[MAX_FIGURES]);
	const char *(*prompt)(const struct game *game);
};

static inline bool game_in_progress(const struct game *game)
{
	return game->phase != PHASE_IDLE && game->phase != PHASE_WON && game->phase != PHASE_LOST;
}

static inline bool game_past_round(const struct game *game)
{
	return game->phase == PHASE_BETWEEN || game->phase == PHASE_WON ||
	       game->phase == PHASE_LOST;
}

/* Going no further until the player says so. */
static inline bool game_paused(const struct game *game)
{
	return game_past_round(game) && game->due == NEVER;
}

static inline bool game_accepts(const struct game *game, enum control control)
{
	if (control == CONTROL_START && game->terms.no_restart && game_in_progress(game))
		return false;
	return control == CONTROL_RESET || (game->type->accepts[game->phase] & BIT(control));
}

/* The next pad of the answer, while that is not whole. */
static inline int game_wanted(const struct game *game)
{
	return game->sequence[game->terms.reversed ? game->length - 1 - game->progress
						   : game->progress];
}

static inline bool game_strict(const struct game *game)
{
	return game->terms.strict != game->strict_toggled && game_accepts(game, CONTROL_STRICT);
}
