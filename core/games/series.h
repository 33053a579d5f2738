/* Helpers for games that reveal one sequence, one more step in each round. */
#pragma once

#include "core/games/flow.h"

#define AS_GAP SETTING_DURATION, 0, SECONDS(10)
#define AS_SEQUENCE SETTING_PADS, 1, MAX_PADS, "random", .secret = true

struct series {
	int steps;
	usec_t gap;
	usec_t timeout;
	struct numbers sequence; /* empty for a random sequence */
};

struct tempo {
	struct numbers speed_up_at;
	struct durations note_length;
};

#define DEFAULT_GAP MS(100)
/* clang-format off */
#define DEFAULT_TEMPO { { 3, { 5, 9, 13 } }, { 4, { MS(600), MS(480), MS(380), MS(280) } } }
/* clang-format on */

/* Checks that a list names only pads that the cabinet has. */
void series_check_pads(const struct numbers *sequence, struct checker *checker);
void series_check(struct series *series, struct checker *checker);
/* Adds a list, or a number, to the hash of a puzzle. The hashes are stored, so these must not
 * change. */
uint32_t puzzle_add_number(uint32_t puzzle, int number);
uint32_t puzzle_add(uint32_t puzzle, const struct numbers *list);
struct game_terms series_terms(const struct series *series);
usec_t series_note_length(const struct tempo *tempo, int round);

/* Fills game->sequence with the configured sequence, or with random pads from those in the game. */
void series_fill(struct game *game, const struct series *series);
void series_round(struct game *game, int round, usec_t wait);
/*
 * Handles a timer in `playback`: turns the next step on or off, or enters `response` after the last
 * step. With `last_gap`, the last step is followed by a gap like the others.
 */
void series_advance(struct game *game, const struct series *series, usec_t note, bool last_gap);
bool series_on_last_note(const struct game *game);
/* Counts the press if it is the right pad, and returns whether it was. */
bool series_answer(struct game *game, const struct series *series, int pad);
void series_draw(const struct game *game, struct frame *frame);
/* The same, with a cheer or a mistake after the last note of an answer that is judged as a whole.
 */
void series_draw_judged(const struct game *game, struct frame *frame);
/* Reports the first `length` steps of the sequence as a secret figure, for the teacher or game
 * master. */
/*
 * Gives the figures of `show_key`: `length` steps of the sequence, this round's answer, and what
 * has been pressed. Between games, the answer is that of the round that comes first, if it is
 * fixed.
 */
void series_key_figures(const struct game *game, int length, const struct numbers *first,
			int first_length, struct figure figures[MAX_FIGURES]);
