/*
 * Sounds that are not part of a game: coin, start, attract, a new best score, and CUE_CHIME for a
 * cabinet that has just been enabled. A game's own sound has priority over all but the new best
 * score.
 */
#pragma once

#include "core/cabinet/ending.h"
#include "core/cabinet/modes.h"

struct jingles {
	enum cue cue;
	usec_t since;
	uint32_t serial;
	enum best_kind best;
	usec_t best_since;
	int beeps;	   /* the score that the guide counts, after the tune for a new best */
	usec_t preview_at; /* 0 if there has been no preview */
};

void jingles_ring(struct jingles *jingles, enum cue cue, usec_t now);
/* Draws a preview over a finished frame. It can be heard in every mode. */
void jingles_draw_preview(const struct jingles *jingles, int volume, struct frame *frame);
/* Ticks when the player's turn begins, and counts the score after the game. */
void jingles_draw_guide(const struct jingles *jingles, const struct game *game,
			struct frame *frame);
void jingles_draw(const struct jingles *jingles, const struct modes *modes,
		  const struct rules *rules, struct frame *frame);
