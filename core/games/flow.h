/* The steps that every game is made of, and the words that its tables are written in. */
#pragma once

#include "core/games/state.h"

#define ENDING_LENGTH SECONDS(3)
/* Before a playback, and between rounds that follow each other by themselves. */
#define DEFAULT_PAUSE MS(800)

#define ACCEPT(control) BIT(CONTROL_##control)
/* An `accepts` table in which Start begins a game, or begins it again. */
#define START_AT_ANY_TIME(and_always, and_in_response)                                             \
	[PHASE_IDLE] = ACCEPT(START) | (and_always),                                               \
	[PHASE_PLAYBACK] = ACCEPT(START) | (and_always),                                           \
	[PHASE_RESPONSE] = ACCEPT(START) | (and_always) | (and_in_response),                       \
	[PHASE_MISTAKE] = ACCEPT(START) | (and_always),                                            \
	[PHASE_BETWEEN] = ACCEPT(START) | (and_always), [PHASE_WON] = (and_always),                \
	[PHASE_LOST] = (and_always)

/* In a row of settings: a member of the file's own `struct settings`, and the usual ranges. */
#define AT(member) offsetof(struct settings, member), sizeof(((struct settings *)0)->member)
#define AS_STEPS SETTING_NUMBER, 1, MAX_STEPS
#define AS_LIVES SETTING_NUMBER, 1, 99, "unlimited"
#define AS_TIMEOUT SETTING_DURATION, MS(100), DAY, "off"
#define NOTE_RANGE MS(10), SECONDS(10)

#define SETTINGS_FIT(type) _Static_assert(sizeof(type) <= sizeof(struct game_settings), "too large")
#define STATE_FITS(type)                                                                           \
	_Static_assert(sizeof(type) <= sizeof(((struct game *)0)->state), "too large")

/* Changes phase and generation. The timer runs from the end of the last note; NEVER sets none. */
void flow_enter(struct game *game, enum phase phase, usec_t timer);
/* Ends any game in progress, and clears what it had reached. */
void flow_clear(struct game *game);
/* The same, and then begins a new game. */
void flow_begin(struct game *game);
/* Enters `won` or `lost`. */
void flow_end(struct game *game, enum phase phase);
/* Makes this the round, with a series of that length. */
void flow_set_round(struct game *game, int round, int length);
/* Starts showing the series after a wait. */
void flow_playback(struct game *game, usec_t wait);
/* Opens `response`. A `timeout` of 0 is none. */
void flow_player_turn(struct game *game, usec_t timeout);
/* Counts a press as the next step of the answer, shows it, and allows `timeout` for the next. */
void flow_count_press(struct game *game, int pad, usec_t timeout);
/* Takes a life, and puts a pad out of the game unless it is NO_PAD. False if no life is left. */
bool flow_mistake(struct game *game, int out);
/* A mistake that ends the game at once. */
void flow_lose(struct game *game);
