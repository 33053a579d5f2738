/*
 * The best games. Each game has a scoreboard for each preset that changes its rules. The games that
 * restores have brought are on scoreboards of their own, so that an undo can take them back.
 */
#pragma once

#include "core/base.h"

#define TOP_PLACES 10
#define MAX_SCOREBOARDS 40
/* The name of the rules when no preset changes them. */
#define NORMAL "normal"
/* Room for the names of two presets, as in "happy hour + kids". */
#define PRESET_LABEL_SIZE 64
#define LABEL_JOINT " + "
/* Versions before 1.3 kept only a best game's score. So only a higher score beats that game. */
#define NOT_KEPT (-1)

/* A game in a top ten. An empty place has the score 0. */
struct placing {
	int16_t score, mistakes;
	int32_t seconds;
	int32_t minute; /* when it ended, as in hours.h, or 0 if the clock was not set */
};

enum top_kind {
	TOP_TODAY,
	TOP_MONTH,
	TOP_EVER,
	TOP_KINDS,
};

struct top {
	/* The date on which its day or month began. A day with no clock has a negative id. */
	int64_t began;
	struct placing place[TOP_PLACES];
};

/* It has no padding. An unused one has no `preset`. */
struct scoreboard {
	char preset[PRESET_LABEL_SIZE];
	int32_t game, is_brought;
	int32_t scores[MAX_STEPS + 1]; /* as in struct score, which has those of NORMAL */
	struct top top[TOP_KINDS];
};

struct scoreboards {
	struct scoreboard item[MAX_SCOREBOARDS];
};

#define FOR_EACH_SCOREBOARD(board, boards)                                                         \
	for (__typeof__ (&(boards)->item[0])(board) = (boards)->item;                              \
	     (board) < (boards)->item + MAX_SCOREBOARDS && (board)->preset[0]; (board)++)

/* How two scoreboards are put together. */
enum combining {
	COMBINE_ADD,	  /* they have different games */
	COMBINE_UNION,	  /* a game may be on both */
	COMBINE_SUBTRACT, /* the games of the second are taken off the first */
};

/* Returns NULL if there is no such scoreboard. */
const struct scoreboard *scoreboards_find(const struct scoreboards *boards, int game,
					  const char *preset, bool is_brought);
/* The same, but adds one. If there is no room, it replaces the preset's that was played longest
 * ago. */
struct scoreboard *scoreboards_get(struct scoreboards *boards, int game, const char *preset,
				   bool is_brought);
/* Returns the top ten of the day or month that `began` then, from this card's games and the others.
 */
struct top scoreboards_top(const struct scoreboards *boards, int game, const char *preset,
			   enum top_kind kind, int64_t began);
/* These combine each scoreboard with that of the same game, preset and `is_brought`. */
void scoreboards_combine_one(struct scoreboards *boards, enum combining how,
			     const struct scoreboard *more);
void scoreboards_combine(struct scoreboards *boards, enum combining how,
			 const struct scoreboards *more);
/* Removes the scoreboards that have this preset in their name. */
void scoreboards_remove(struct scoreboards *boards, const char *preset);
void scoreboards_clear_tops(struct scoreboards *boards);

/* Enters a game. Returns its place, counted from 1, or 0 if it is not among the ten best. */
int top_enter(struct top *top, int64_t began, struct placing placing);
