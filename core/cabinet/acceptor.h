/*
 * The coin line of an acceptor that `coin_accept` switches. With no power, some acceptors hold that
 * line active. So while the output is off, only a short pulse is a coin, and nothing is a jam.
 */
#pragma once

#include "core/cabinet/buttons.h"

struct acceptor {
	usec_t pulse_until; /* the line closed while the output was off; a coin opens it by then */
};

/* These two return whether to count a coin now. `lit` is the set of active outputs. */
bool acceptor_press(struct acceptor *acceptor, const struct rules *rules, uint32_t lit, usec_t now);
bool acceptor_release(struct acceptor *acceptor, usec_t now);
/* Runs the coin line's stuck timer only while the output is on. Call it after each frame. */
void acceptor_follow(struct acceptor *acceptor, const struct rules *rules, struct buttons *buttons,
		     const struct frame *frame);
/* Returns whether to power a jammed acceptor now, since only then can its line show that it is
 * free. */
bool acceptor_is_probed(const struct buttons *buttons, struct frame *frame);
