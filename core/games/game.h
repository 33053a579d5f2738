/*
 * One game at a time, of any type. This is what the cabinet sees; play.h is what a game's own
 * file is written with.
 */
#pragma once

#include "core/games/feedback.h"
#include "core/rules.h"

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

/* What has happened, in the order in which it is told when several happen at once. */
enum notice_type {
	NOTICE_MODE,
	NOTICE_PRESS,
	NOTICE_MISTAKE,
	NOTICE_STARTED,
	NOTICE_ROUND,
	NOTICE_WON,
	NOTICE_LOST,
	NOTICE_INTERRUPTED,
	NOTICE_RESET,
	NOTICE_COIN,
	NOTICE_FAULT,
	NOTICE_COUNT,
};

struct deadline {
	usec_t at;
	uint32_t generation;
};

/* How a game came out, left for the cabinet to collect. */
struct outcome {
	bool ready;
	bool won;
	bool short_of_pads;
	int score;
};

/* What a type of game starts with and asks for, under the rules in force. */
struct game_terms {
	int rounds; /* the number of the round that wins */
	int lives;  /* 0 if unlimited */
	int fewest_pads;
	uint32_t needed_pads;
	const struct series_rules *series; /* NULL if the game has no single sequence */
	bool show_key;
};

struct game {
	const struct rules *rules;
	enum game_id id;
	struct game_terms terms;
	uint64_t random;
	uint32_t usable;     /* the pads that a new sequence may draw on */
	uint32_t drawn_from; /* what they were when this game began */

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
	int lives; /* left; negative if unlimited */
	bool strict;
	bool interrupted;
	bool solved;
	bool failed; /* this round has gone wrong */

	struct feedback feedback;
	uint32_t notes;
	uint32_t news;
	struct outcome outcome;

	union {
		struct {
			bool start_over; /* the mistake being shown was made in strict mode */
		} classic;
		struct {
			bool wrong; /* not to be shown before all the presses are in */
			struct rgb color[MAX_PADS];
		} grid;
	};
};

/* A number that only one type of game has, for the status. */
struct figure {
	const char *name;
	int (*value)(const struct game *game);
};

struct game_type {
	const char *name;
	const char *sign; /* its two characters on the digits */
	/* The input gate: a set of controls for each phase. Pads count in `response` alone. */
	uint32_t accepts[PHASE_COUNT];
	bool self_paced; /* it is never abandoned, and its result stays until Reset */
	struct figure figures[2];

	struct game_terms (*terms)(const struct rules *rules);
	/* These are called only for what the gate lets through. Reset never reaches them. */
	void (*act)(struct game *game, enum control control);
	void (*press)(struct game *game, int pad);
	void (*expire)(struct game *game);
	void (*draw)(const struct game *game, struct frame *frame);
};

extern const struct game_type *const game_types[GAME_COUNT];

/* `rules` must outlive the game. */
void game_init(struct game *game, const struct rules *rules, uint64_t seed);
/* Only while no game is in progress. */
void game_select(struct game *game, enum game_id id, usec_t now);

/* These return whether the phase accepted the input. */
bool game_act(struct game *game, enum control control, usec_t now);
bool game_press(struct game *game, int pad, usec_t now);
bool game_interrupt(struct game *game, usec_t now);
void game_release(struct game *game, int pad, usec_t now);
void game_solve(struct game *game, usec_t now);

struct deadline game_deadline(const struct game *game);
/* A deadline from another generation, or one that has since moved, changes nothing. */
void game_expire(struct game *game, struct deadline deadline);
void game_draw(const struct game *game, struct frame *frame);

const struct game_type *game_type(const struct game *game);
bool game_accepts(const struct game *game, enum control control);
bool game_in_progress(const struct game *game);
/* Past a round or a game, and going no further until the player says so. */
bool game_paused(const struct game *game);
bool game_strict(const struct game *game);
