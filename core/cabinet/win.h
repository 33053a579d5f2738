/*
 * A win that opens the lock: the win output, the latch, and the call to the room's software. A win
 * stands until Reset or the next game, and has an id, so that no program acts on it twice.
 */
#pragma once

#include "core/cabinet/pulses.h"
#include "core/records.h"

struct win {
	struct pulses pulses;
	int64_t next_id;
	bool due;	   /* it happened in this run, and simon-web has not begun its call */
	usec_t overdue_at; /* when a call that is not confirmed becomes a warning */
};

static inline bool win_stands(const struct overrides *overrides)
{
	return overrides->won || overrides->latched;
}

/* Fires the output. Returns false if a win stands already; that one is then not counted again. */
bool win_begin(struct win *win, const struct rules *rules, struct overrides *overrides, usec_t now);
/* Ends the win at the start of a game. The output and the latch are left alone. */
void win_forget(struct overrides *overrides);
/* Ends the output and the latch. */
void win_reset(struct win *win, struct overrides *overrides, usec_t now);
bool win_output(const struct win *win, const struct rules *rules, const struct overrides *overrides,
		struct frame *frame);
/* Returns whether the room's software may have missed the last win. */
bool win_call_is_overdue(const struct win *win, const struct rules *rules,
			 const struct overrides *overrides, usec_t now);
usec_t win_deadline(const struct win *win, const struct overrides *overrides, usec_t now);
