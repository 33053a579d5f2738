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

/* The result of a finished game. The cabinet reads it, and then clears it. */
struct outcome {
	bool has_ended;
	bool is_play; /* a pad was pressed, so the game counts in the records */
	bool won;     /* by the player, not by Solve */
	bool may_be_best;
	bool played_out;  /* the player won or lost; it was not solved or interrupted */
	enum cause cause; /* of a loss or an interruption */
	int score, mistakes;
	int rounds; /* those that were completed */
};

#define IDLE_LIMIT SECONDS(5)

/* What the shared code must know about a game. Each type derives it from its settings. */
struct game_terms {
	int rounds;		 /* the number of the round that wins */
	int top_score;		 /* the highest possible score; 0 means `rounds` */
	int head_start;		 /* the first round that is won adds this much more to the score */
	int lives;		 /* 0 if they are not counted */
	bool endless;		 /* no mistake ever ends the game */
	bool strict;		 /* Strict is on until the player switches it */
	bool reversed;		 /* the answer runs last to first */
	bool hides_answer;	 /* the right pad is not shown after a mistake */
	bool no_restart;	 /* Start is ignored during a game... */
	bool restart_when_idle;	 /* ...unless it has waited IDLE_LIMIT for a press */
	bool early_answer;	 /* the right first pad counts during the last note */
	bool first_press_counts; /* a pad that starts the game is also its first press */
	bool resumes;		 /* the game begins at `resume_round`, if that is set */
	uint32_t puzzle;	 /* if it resumes: a hash of the settings that decide its rounds */
	int fewest_pads;
	uint32_t needed_pads; /* the pads of a fixed answer; 0 if the answer is random */
};

struct game {
	const struct rules *rules;
	const struct game_type *type;
	const void *settings; /* the type's own struct */
	int id;
	struct game_terms terms;
	uint64_t random;
	uint32_t usable; /* the pads that a new game may use; set by the cabinet */
	uint32_t pads;	 /* the pads in this game; the others do nothing */
	bool pads_missing;
	int resume_round; /* for a game that is about to begin; set by the cabinet */

	enum phase phase;
	uint32_t generation;
	usec_t now;
	/* When the phase's display begins: after the note of the press that led to the phase. */
	usec_t since;
	usec_t due;	  /* when the phase's timer expires */
	usec_t waited;	  /* time spent waiting for the player since the last counted press */
	usec_t untouched; /* the same since any press, up to IDLE_LIMIT, for `restart_when_idle` */

	uint8_t sequence[MAX_STEPS];
	int length;   /* steps in this round's series */
	int beat;     /* position in the playback */
	int progress; /* steps answered so far */
	int round;
	int completed;
	int hints, mistakes;
	struct mistake last_mistake; /* until a round is completed */
	struct numbers entered;	     /* the pads of the last try at this round */
	bool timed_out;		     /* true while the type handles a timer, and not a press */
	bool helped;	     /* a round was skipped or resumed, so the game sets no best score */
	int best_run;	     /* the highest `completed` before a strict restart */
	int lives;	     /* lives left; negative if they are not counted */
	bool strict_toggled; /* Strict is now the opposite of terms.strict */
	bool interrupted;
	bool solved;
	bool may_restart; /* the ending has been shown for long enough that Start works again */
	bool failed;	  /* this round has gone wrong */
	/* The early first press was on the lit pad, so it may only have copied the last note. */
	bool maybe_echo;
	bool pressed; /* a pad was pressed as an answer, right or wrong */

	struct feedback feedback;
	uint32_t notes; /* counts the notes played, for sound.serial */
	struct outcome outcome;
	struct notices notices;
	int64_t state[8]; /* storage for the type's own struct, zeroed for each game */
};

/* In these phases, `button` acts as `control` if `control` has no button of its own. */
struct stand_in {
	uint32_t phases;
	enum control button, control;
};

struct game_type {
	struct game_info info;
	/* For each phase, the controls passed to `act`. game_act() itself handles Reset. */
	uint32_t accepts[PHASE_COUNT];
	struct stand_in stand_ins[4];
	bool waits_for_start;	/* a pad starts the game only if Start has no button */
	bool start_keeps_score; /* during a round, Start begins only that round again */
	bool never_abandoned;
	bool shows_beat; /* after the score, the digits show the share of players who scored less */
	bool keeps_result; /* `won` and `lost` last until Reset */
	/* A player's win opens no lock and earns no ticket, because it is easy to arrange. */
	bool wins_nothing;
	bool pads_are_players;
	bool has_encore;  /* see core/cabinet/encore.h */
	bool has_no_loss; /* every player ends by going wrong, so that ending is a result */

	struct game_terms (*terms)(const void *settings);
	void (*act)(struct game *game, enum control control);
	/* Called only in `response`, for a pad of this game. */
	void (*press)(struct game *game, int pad);
	void (*expire)(struct game *game);
	void (*draw)(const struct game *game, struct frame *frame);
	/* These two may be NULL. Figures start zeroed. `prompt` returns the id of a sentence in
	 * languages/, or NULL for the default. */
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

/* Returns whether the game waits between rounds, or at its result, with no timer running. */
static inline bool game_paused(const struct game *game)
{
	return game_past_round(game) && game->due == NEVER;
}

/* Returns whether Start would go on with this game, and not begin another. */
static inline bool game_start_goes_on(const struct game *game)
{
	return game_in_progress(game) && (game_paused(game) || game->type->start_keeps_score);
}

/* A code game never ends by itself, and with nothing entered it is the same as no game. */
static inline bool game_is_untouched(const struct game *game)
{
	return game->terms.first_press_counts && game->phase == PHASE_RESPONSE && !game->progress &&
	       !game->completed;
}

static inline bool game_accepts(const struct game *game, enum control control)
{
	if (control == CONTROL_START && game->may_restart)
		return true;
	if (control == CONTROL_START && game->terms.no_restart && game_in_progress(game))
		return game->untouched == IDLE_LIMIT;
	return control == CONTROL_RESET || (game->type->accepts[game->phase] & BIT(control));
}

static inline int game_top_score(const struct game *game)
{
	return game->terms.top_score ? game->terms.top_score : game->terms.rounds;
}

/* Returns that step of the answer, counted from 0. */
static inline int game_answer(const struct game *game, int step)
{
	return game->sequence[game->terms.reversed ? game->length - 1 - step : step];
}

/* Returns the next pad of the answer. Valid only while progress < length. */
static inline int game_wanted(const struct game *game)
{
	return game_answer(game, game->progress);
}

static inline bool game_strict(const struct game *game)
{
	return game->terms.strict != game->strict_toggled && game_accepts(game, CONTROL_STRICT);
}
