/* The phase changes that every game is built from, and macros for each game's tables. */
#pragma once

#include "core/games/state.h"

#define ENDING_LENGTH SECONDS(3)
/* Start is ignored for this long, so that a player who is still pressing sees the ending. */
#define ENDING_GUARD SECONDS(1)
/* The pause before a playback, and between rounds that advance automatically. */
#define DEFAULT_PAUSE MS(800)

#define ACCEPT(control) BIT(CONTROL_##control)
/* The rows of an `accepts` table in which Start begins or restarts a game. */
#define START_AT_ANY_TIME                                                                          \
	[PHASE_IDLE] = ACCEPT(START), [PHASE_PLAYBACK] = ACCEPT(START),                            \
	[PHASE_RESPONSE] = ACCEPT(START), [PHASE_MISTAKE] = ACCEPT(START),                         \
	[PHASE_BETWEEN] = ACCEPT(START)

/* For a struct setting: AT names a member of the file's `struct settings`; AS_* give ranges. */
#define AT(member) offsetof(struct settings, member), sizeof(((struct settings *)0)->member)
#define AS_STEPS SETTING_NUMBER, 1, MAX_STEPS
#define AS_LIVES SETTING_NUMBER, 1, 99, "unlimited"
#define AS_TIMEOUT SETTING_DURATION, MS(100), DAY, "off"
#define NOTE_RANGE MS(10), SECONDS(10)

#define SETTINGS_FIT(type)                                                                         \
	_Static_assert(sizeof(type) <= sizeof(struct game_settings), "enlarge struct "             \
								     "game_settings")
#define STATE_FITS(type)                                                                           \
	_Static_assert(sizeof(type) <= sizeof(((struct game *)0)->state), "enlarge game.state")

/* Enters a phase, in a new generation. `timer` runs from the end of the last note, or is NEVER. */
void flow_enter(struct game *game, enum phase phase, usec_t timer);
/* Ends any game in progress, and clears its progress. */
void flow_clear(struct game *game);
/* Calls flow_clear(), and then begins a new game. */
void flow_begin(struct game *game);
/* Sets the game's outcome, and enters `won` or `lost`. */
void flow_end(struct game *game, enum phase phase);
/* Ends the game as won, by an operator's Solve. */
void flow_solve(struct game *game);
/* Returns a new game's first round. If the game resumes, the earlier rounds count as completed. */
int flow_first_round(struct game *game, int usual);
/* Counts the round. Then it wins the game, or enters `between` for `pause`. */
void flow_complete_round(struct game *game, usec_t pause);
/* The same for an operator's `skip`. Skipping the last round is a Solve. */
void flow_skip(struct game *game, usec_t pause);
/* Counts a hint, and plays the series. */
void flow_hint(struct game *game);
/* Sets the round's number and the length of its series. */
void flow_set_round(struct game *game, int round, int length);
/* Enters `playback`. The first step is shown after `wait`. */
void flow_playback(struct game *game, usec_t wait);
/* Enters `response`. A `timeout` of 0 means no time limit. */
void flow_player_turn(struct game *game, usec_t timeout);
/* Counts a press as the next step of the answer, starts its feedback, and restarts the timeout. */
void flow_count_press(struct game *game, int pad, usec_t timeout);
/* Takes a life, and removes pad `out` unless it is NO_PAD. Returns false if no life is left. */
bool flow_mistake(struct game *game, int out);
/* Counts a mistake, and ends the game at once. */
void flow_lose(struct game *game);
