/* How the files behind cabinet.h call each other. */
#pragma once

#include "core/cabinet.h"

#define PAD_BUTTONS FIRST_BITS(MAX_PADS)

/* action.c: what the controls do. */
enum result action_do(struct cabinet *cabinet, enum control control);
/* The same for Reset as the player may have it: it leaves a latched win alone. */
enum result action_reset_game(struct cabinet *cabinet);
enum result action_select(struct cabinet *cabinet, int id);
/* For a fault or an operator, so the game is refunded. */
enum result action_interrupt(struct cabinet *cabinet);

/* mode.c */
/* Ends a mode that is only a show, and puts off `attract`. */
void mode_rouse(struct cabinet *cabinet);
void mode_sleep(struct cabinet *cabinet, bool asleep);
enum result mode_service(struct cabinet *cabinet, bool on);
usec_t mode_deadline(const struct cabinet *cabinet);
void mode_expire(struct cabinet *cabinet);

/* mapping.c: what a physical button means. */
enum control mapping_control(const struct cabinet *cabinet, enum control control);
enum result mapping_press(struct cabinet *cabinet, int button);
void mapping_release(struct cabinet *cabinet, int button);
void mapping_found_held(struct cabinet *cabinet, int button);

/* stuck.c */
void stuck_set(struct cabinet *cabinet, uint32_t buttons);
bool stuck_bars_start(const struct cabinet *cabinet);
usec_t stuck_deadline(const struct cabinet *cabinet);
void stuck_expire(struct cabinet *cabinet);

/* books.c: coins and scores. */
void books_coin(struct cabinet *cabinet, bool real);
/* Enters a game that has ended. */
void books_follow_game(struct cabinet *cabinet);
void books_clear(struct cabinet *cabinet);

/* service.c */
void service_next_page(struct cabinet *cabinet);
void service_press(struct cabinet *cabinet, int button);
void service_draw(const struct cabinet *cabinet, struct frame *frame);

/* show.c */
usec_t show_selftest_step(const struct rules *rules);
void show_sign(struct cabinet *cabinet, const char *two_characters);
void show_price(struct cabinet *cabinet);
void show_draw(const struct cabinet *cabinet, struct frame *frame);
