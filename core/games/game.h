/* The cabinet's interface to the games. It runs one game at a time, of any type. */
#pragma once

#include "core/games/state.h"

/* Initialises the game. `rules` must outlive it. Call game_select() before any other function. */
void game_init(struct game *game, const struct rules *rules, uint64_t seed);
/* Chooses the type of game. Call it only while no game is in progress. */
void game_select(struct game *game, const struct game_type *type, int id, usec_t now);

/* These three return whether the current phase accepted the input. */
bool game_act(struct game *game, enum control control, usec_t now);
bool game_press(struct game *game, int pad, usec_t now);
bool game_interrupt(struct game *game, enum cause cause, usec_t now);
void game_release(struct game *game, int pad, usec_t now);
void game_solve(struct game *game, usec_t now);

struct deadline game_deadline(const struct game *game);
/* Handles a timer. It ignores a deadline from another generation, or one that has since moved. */
void game_expire(struct game *game, struct deadline deadline);

void game_draw(const struct game *game, struct frame *frame);
/* Fills in the fields of `status` that describe the game. */
void game_status(const struct game *game, struct status *status);
const char *game_prompt(const struct game *game);
/* Returns the control that `button` may stand in for in this phase, or else `button` itself. */
enum control game_stand_in(const struct game *game, enum control button);
