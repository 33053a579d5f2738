/* The cabinet's interface to the games. It runs one game at a time, of any type. */
#pragma once

#include "core/games/state.h"

/* `rules` must outlive the game. Select a type before anything else. */
void game_init(struct game *game, const struct rules *rules, uint64_t seed);
/* Only while no game is in progress. */
void game_select(struct game *game, const struct game_type *type, int id, usec_t now);

/* These return whether the phase accepted the input. */
bool game_act(struct game *game, enum control control, usec_t now);
bool game_press(struct game *game, int pad, usec_t now);
bool game_interrupt(struct game *game, usec_t now);
void game_release(struct game *game, int pad, usec_t now);
void game_solve(struct game *game, usec_t now);

struct deadline game_deadline(const struct game *game);
/* A deadline from another generation, or one that has since moved, changes nothing. */
void game_expire(struct game *game, struct deadline deadline);

void game_draw(const struct game *game, struct frame *frame);
/* Fills in the game's part. */
void game_status(const struct game *game, struct status *status);
const char *game_prompt(const struct game *game);
/* The control that a button may stand in for in this phase, or its own. */
enum control game_stand_in(const struct game *game, enum control button);
