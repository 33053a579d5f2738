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
};

void jingles_ring(struct jingles *jingles, enum cue cue, usec_t now);
void jingles_draw(const struct jingles *jingles, const struct modes *modes,
		  const struct rules *rules, struct frame *frame);
