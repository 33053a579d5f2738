/* The light and sound that games share. */
#pragma once

#include "core/games/state.h"

void effect_pad(const struct game *game, int pad, struct frame *frame);
/* Sounds the newest press, and returns the pads whose presses are still showing. */
uint32_t effect_feedback(const struct game *game, struct frame *frame);
void effect_buzz(struct frame *frame);
/* Shows those left on the digits, late in the first second after a mistake. */
void effect_lives(const struct game *game, struct frame *frame);
/* Two rising notes, each `length` long, from when the phase's show begins. False outside them. */
bool effect_chime(const struct game *game, usec_t length, struct frame *frame);
/* The show of `won` or `lost`, and the score. */
void effect_ending(const struct game *game, struct frame *frame);
