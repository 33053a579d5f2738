/* Between games, Replay shows the last game's series, and then the longest that has been repeated.
 */
#pragma once

#include "core/games/state.h"

struct encore {
	struct numbers last, longest; /* since power-on; never a fixed answer */
	int pads;		      /* how many the cabinet had then */
	bool is_longest;	      /* which of them was shown last */
	usec_t since, until;
};

/* Notes the game's series, and ends a showing when a game begins. Call it after each event. */
void encore_follow(struct encore *encore, const struct game *game);
/* Returns whether Replay has anything to show now. */
bool encore_is_ready(const struct encore *encore, const struct game *game);
void encore_begin(struct encore *encore, usec_t now);
void encore_draw(const struct encore *encore, const struct game *game, struct frame *frame);
