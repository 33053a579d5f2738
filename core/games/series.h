/* For games that reveal one sequence, a step more each round. */
#pragma once

#include "core/games/flow.h"

#define AS_GAP SETTING_DURATION, 0, SECONDS(10)
#define AS_SEQUENCE SETTING_PADS, 1, MAX_PADS, "random"

struct series {
	int steps;
	usec_t gap;
	usec_t timeout;
	struct numbers sequence; /* empty for a random one */
};

struct tempo {
	struct numbers speed_up_at;
	struct durations note_length;
};

#define DEFAULT_GAP MS(100)
/* clang-format off */
#define DEFAULT_TEMPO { { 3, { 5, 9, 13 } }, { 4, { MS(600), MS(480), MS(380), MS(280) } } }
/* clang-format on */

void series_check(struct series *series, struct checker *checker);
struct game_terms series_terms(const struct series *series);
usec_t series_note_length(const struct tempo *tempo, int round);

/* Takes the fixed sequence, or draws one from the game's pads. */
void series_fill(struct game *game, const struct series *series);
void series_round(struct game *game, int round, usec_t wait);
/* On a timer in `playback`: lights the next step or puts it out, and at last opens `response`. */
void series_advance(struct game *game, const struct series *series, usec_t note, bool last_gap);
bool series_on_last_note(const struct game *game);
/* Counts the press if it is the right one. */
bool series_answer(struct game *game, const struct series *series, int pad);
void series_draw(const struct game *game, struct frame *frame);
/* The whole sequence, for whoever runs the game. */
void series_key_figure(const struct game *game, const struct series *series, struct figure *figure);
