/* The sounds that are no part of a game. They give way to any that is. */
#pragma once

#include "core/cabinet/modes.h"

struct jingles {
	enum cue cue;
	usec_t since;
	uint32_t serial;
	bool new_best;
	usec_t best_since;
};

void jingles_ring(struct jingles *jingles, enum cue cue, usec_t now);
void jingles_draw(const struct jingles *jingles, const struct modes *modes,
		  const struct rules *rules, struct frame *frame);
