/* The light and sound that games share. */
#pragma once

#include "core/games/state.h"

#define CHEER_LENGTH MS(400)

void effect_pad(const struct game *game, int pad, struct frame *frame);
/* Sounds the newest press, and returns the pads that should still be lit for a press. */
uint32_t effect_feedback(const struct game *game, struct frame *frame);
void effect_buzz(struct frame *frame);
/* Buzzes and shows `Er`. It lights the right pad, or flashes all pads if that is secret. */
void effect_mistake(const struct game *game, struct frame *frame);
/* Shows the lives left on the digits, from 0.4 s to 1 s after a mistake. */
void effect_lives(const struct game *game, struct frame *frame);
/* Plays two rising notes, each `length` long, from game->since. Returns whether one is playing. */
bool effect_chime(const struct game *game, usec_t length, struct frame *frame);
/* Marks a completed round: all pads light during two rising notes, for CHEER_LENGTH. */
void effect_cheer(const struct game *game, struct frame *frame);
/* Draws the score, and the lights and tune of `won` or `lost`. */
void effect_ending(const struct game *game, struct frame *frame);
