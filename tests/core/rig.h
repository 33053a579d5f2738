/* A cabinet on a made-up clock, and a player's verbs for it. Pads count from 1, as people do. */
#pragma once

#include "core/cabinet.h"
#include "core/names.h"
#include "tests/suite.h"

extern struct rules rules;
extern struct presets presets;
extern struct rulebook book;
extern struct cabinet cabinet;
extern usec_t now;

/* What a playback showed. */
struct showing {
	int count;
	int pad[2 * MAX_STEPS];
	usec_t on[2 * MAX_STEPS], off[2 * MAX_STEPS];
};

/* The default rules, with the cabinet not yet switched on. */
void default_rules(void);
/* The same for one game, on as many pads as it usually has. */
void offer(const char *game);
int id_of(const char *game);
/* The field behind a key of the game's section, or NULL if it has no such key. */
void *setting(const char *game, const char *key);
/* For a number, a switch or a duration. Returns whether the game has that key. */
bool set(const char *game, const char *key, int64_t value);
/* Pads as digits: "13142". */
void fix_sequence(const char *game, const char *pads);
/* Takes that sequence from classic again, on a cabinet that is running. */
void draw_at_random(void);
/* Sets every option that classic has beyond its defaults, for a game of that many steps. */
void make_a_puzzle(int steps);
/* Switches on the options that wait, repeat or resume, in every game that has them. */
void use_other_options(void);
/*
 * Makes the present `rules` a preset of that name, and returns its number. Call it in between
 * changes of `rules`, which remain the normal ones. A pad's preset replaces all but the price.
 */
int add_preset(const char *name);
/*
 * Adds presets that are chosen by a command, by their hours and by pads. The first has one more
 * life, and twice the price and tickets. The second is free, and the third is another game.
 */
void add_some_presets(void);
/* Returns a command or a time of day that may change the preset. */
struct event draw_preset_event(uint64_t *dice);
/* The records are kept from before, as over a power cut. */
void power_on(uint64_t seed);
/* Gives a cabinet that has just been initialised its stored records. */
void load(const struct records *stored);
/* Powers on, and waits out the self-test. */
void boot(void);

enum result handle(const struct event *event);
enum result send(enum event_type type, int value);
void wait_for(usec_t duration);
void wait_for_phase(enum phase phase);
enum result press(int pad);
void release(int pad);
/* Presses, and lets go 50 ms later. */
enum result tap(int pad);
void tap_all(const char *pads);
/* An action through the socket, and the same control as a button. */
enum result act(enum control control);
enum result push(enum control control);

/* Waits through a playback, until `response`. */
struct showing watch(void);
void repeat(const struct showing *showing);
void play_rounds(int count);

/* Watches the digits: two characters for each second, run together. */
void expect_marquee(const char *wanted);
/* The best score of a game with no preset; and the same as an earlier release stored it. */
int best_of(const char *game);
void set_best(const char *game, int score);
uint32_t lit_pads(void);
bool buzzing(void);
/* Whether there has been such a notice since the last call for it, or since the boot. */
bool heard(enum notice_type type);
/* As the status has it: a number, or a list of pads as digits. */
const char *figure(const char *name);

#define PAD(n) BIT((n)-1)
#define expect_phase(wanted) ck_assert_str_eq(phase_names[cabinet.game.phase], wanted)
#define expect_mode(wanted) ck_assert_str_eq(mode_names[cabinet.status.mode], wanted)
#define expect_digits(wanted) ck_assert_str_eq(cabinet.frame.digits, wanted)
#define expect_lit(pads) ck_assert_uint_eq(lit_pads(), pads)
#define expect_pitch(hertz) ck_assert_int_eq(cabinet.frame.sound.pitch, hertz)
#define expect_game(field, wanted) ck_assert_int_eq(cabinet.game.field, wanted)
#define expect_output(output, on) ck_assert_int_eq(!!(cabinet.frame.lit & BIT(output)), on)
#define expect_dark_and_silent() ck_assert(!lit_pads() && !cabinet.frame.sound.pitch)
