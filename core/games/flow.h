/* The parts that games are made of. Only a game's own file and game.c include this. */
#pragma once

#include "core/games/game.h"

#define ENDING_LENGTH SECONDS(3)

/* In an `accepts` table. */
#define ACCEPT(control) BIT(CONTROL_##control)

/* Changes phase and generation. The timer runs from the end of the last note; NEVER sets none. */
void flow_enter(struct game *game, enum phase phase, usec_t timer);
/* Ends any game in progress, and clears what it had reached. */
void flow_clear(struct game *game);
/* The same, and then begins a new game. */
void flow_begin(struct game *game);
/* Enters `won` or `lost`. */
void flow_end(struct game *game, enum phase phase);
/* Starts showing the first `length` steps after a wait. */
void flow_playback(struct game *game, usec_t wait);
/* Counts a press as the next step of the answer, and echoes it. */
void flow_count(struct game *game, int pad);
/* Takes a life. Returns whether there is any left. */
bool flow_mistake(struct game *game);

/* series.c: for games that reveal one sequence, a step more each round. */
struct game_terms series_terms(const struct series_rules *series);
void series_begin(struct game *game, int round, usec_t wait);
void series_round(struct game *game, int round, usec_t wait);
/* On a timer in `playback`: lights the next step or puts it out, and at last opens `response`. */
void series_advance(struct game *game, usec_t note, bool last_gap);
/* Counts the press if it is the right one. */
bool series_answer(struct game *game, int pad);
void series_draw(const struct game *game, struct frame *frame);

/* cues.c: the light and sound that games share. */
void effect_pad(const struct game *game, int pad, struct frame *frame);
/* Sounds the newest echo and returns the pads that have one. */
uint32_t effect_feedback(const struct game *game, struct frame *frame);
void effect_buzz(struct frame *frame);
/* The show of `won` or `lost`, and the score. */
void effect_ending(const struct game *game, struct frame *frame);
