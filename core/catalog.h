/* The list of games, with what the other layers need to know of each. A game's id is its index. */
#pragma once

#include "core/rules.h"

enum setting_type {
	SETTING_NUMBER,	   /* int */
	SETTING_SWITCH,	   /* bool */
	SETTING_SWITCH_OR, /* int: 0 for no, 1 for yes, and 2 for the word choice(0) */
	SETTING_CHOICE,	   /* int */
	SETTING_DURATION,  /* usec_t */
	SETTING_NUMBERS,   /* struct numbers */
	SETTING_PADS,	   /* struct numbers, counted from 0 */
	SETTING_DURATIONS, /* struct durations */
};

/* A key of the game's section in the config. */
struct setting {
	const char *name;
	size_t offset, size; /* of its field in struct game_settings */
	enum setting_type type;
	int64_t least, most;
	const char *word;		  /* the text for a field of all zeros, such as "off" */
	const char *(*choice)(int index); /* names each choice; NULL after the last */
	bool derived; /* the game's check() may change the value, or set its default */
	bool secret;  /* the value gives the answer away, so no message shows it */
};

enum origin {
	ORIGIN_DEFAULT,
	ORIGIN_GIVEN,
	ORIGIN_REFUSED, /* the value was invalid, so the default is used */
};

/* Lets a game check its settings against each other. Each field pointer points into `rules`. */
struct checker {
	const struct rules *rules;
	bool offered; /* the game is in [cabinet] games */
	enum origin (*origin)(struct checker *checker, const void *field);
	/* Reports an error at the later field's line, unless either field was refused already. */
	__attribute__((format(printf, 4, 5))) void (*error)(struct checker *checker, const void *a,
							    const void *b, const char *format, ...);
};

struct game_info {
	const char *name;
	const char *sign;		/* two characters that name the game on the digits */
	const struct setting *settings; /* ends with a row that has no name */
	const void *defaults;		/* only the fields listed in `settings` are read */
	/* Checks the settings, and sets defaults that depend on other settings. May be NULL. */
	void (*check)(void *settings, struct checker *checker);
	int usual_pads; /* the number of pads that the game is designed for, or 0 for any */
	const char *with_few_pads; /* config lines that let it be offered with fewer, or NULL */
	const char *demo;	   /* config lines that make the game short, for the demo */
	const char *easy, *hard;   /* the lines of two such presets */
	const char *sample;	   /* config lines without which it cannot be tried out, or NULL */
};

/* What a screen must know of a game, so that it need not know any game by its name. */
enum trait {
	TRAIT_KEEPS_RESULT,   /* its result stays, and Start does nothing, until that is cleared */
	TRAIT_WAITS_FOR_EVER, /* it is never abandoned */
	TRAIT_SHOWS_STANDING, /* its player is compared with all the others */
	TRAIT_NO_PLAYBACK,    /* it shows its answer only as a hint */
	TRAIT_START_KEEPS_SCORE, /* Start during a round begins only that round again */
	TRAIT_RESUMES,		 /* after an interruption, the next game begins at the same round */
	TRAIT_COUNT,
};

extern const int catalog_count;

const struct game_info *catalog_game(int id);
/* Returns the id of the game with that name, or -1. */
int catalog_find(const char *name);
/* Returns whether, under these rules, no mistake ever ends the game. */
bool catalog_endless(const struct rules *rules, int id);
/* Returns whether, under these rules, the answer is the same in every game. */
bool catalog_has_fixed_answer(const struct rules *rules, int id);
/* Returns the set of the game's traits under these rules. */
uint32_t catalog_traits(const struct rules *rules, int id);
/* Returns whether, under these rules, a pad starts the game. */
bool catalog_pad_starts(const struct rules *rules, int id);
/* Returns whether the game has more rounds or fewer lives under `rules`, and is no easier in
 * either. */
bool catalog_is_harder(const struct rules *rules, const struct rules *than, int id);
/* Returns whether a player's win fires the win output and earns tickets. */
bool catalog_pays(int id);
