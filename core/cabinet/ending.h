/* What a finished game leaves behind: its entry in the records, and a score on the digits. */
#pragma once

#include "core/cabinet/choice.h"
#include "core/games/state.h"

#define NOT_KNOWN (-1)

struct ending {
	int score;	   /* of the last game, or NOT_KNOWN */
	int beat;	   /* the percentage of earlier games that scored less, or NOT_KNOWN */
	int tickets;	   /* that it earned */
	bool showing;	   /* the digits show it while the cabinet is idle */
	usec_t started_at; /* of the present game, or of the last */
	int64_t game_id;
	struct game_result result;
	int64_t run_id; /* stands for today while the clock is not set */
};

/* Forgets the last game, at Reset or a choice of game. */
void ending_forget(struct ending *ending);
/*
 * After ending_conclude(), enters the game in the records, and returns which best score it has
 * beaten. Unless the records are `complete`, it is compared with nothing.
 */
enum best_kind ending_record(struct ending *ending, struct records *records,
			     const struct game *game, usec_t ended_at, int minute, bool complete);

/* Notes that a game has started. */
void ending_begin(struct ending *ending, usec_t now);
/* Notes the result of the game that has just ended. Its tickets and comparisons are added later. */
void ending_conclude(struct ending *ending, const struct game *game, const struct choice *choice,
		     usec_t ended_at);

struct top ending_top(const struct ending *ending, const struct records *records, int game,
		      const char *preset, enum top_kind kind);
/* Returns the score to beat. It is never more than the game's settings allow now. */
int ending_best(const struct ending *ending, const struct records *records, const struct game *game,
		const struct choice *choice, enum top_kind kind);
