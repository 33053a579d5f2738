/* The games, as they describe themselves to the other layers. An id is a place in this list. */
#pragma once

#include "core/rules.h"

enum setting_type {
	SETTING_NUMBER,	   /* int */
	SETTING_SWITCH,	   /* bool */
	SETTING_CHOICE,	   /* int */
	SETTING_DURATION,  /* usec_t */
	SETTING_NUMBERS,   /* struct numbers */
	SETTING_PADS,	   /* struct numbers, counted from 0 */
	SETTING_DURATIONS, /* struct durations */
};

/* A key of the game's section in the config. */
struct setting {
	const char *name;
	size_t offset, size; /* in its struct game_settings */
	enum setting_type type;
	int64_t least, most;
	const char *word;		  /* stands for a field of all zeros, such as "off" */
	const char *(*choice)(int index); /* the words of a choice; NULL after the last */
};

enum origin {
	ORIGIN_DEFAULT,
	ORIGIN_GIVEN,
	ORIGIN_REFUSED, /* its value was bad, and its default stands in */
};

/* How a game checks its settings against each other. Fields are those of `rules`. */
struct checker {
	const struct rules *rules;
	bool offered;
	enum origin (*origin)(struct checker *checker, const void *field);
	/* Blames the later of the two fields. Says nothing if either was refused already. */
	__attribute__((format(printf, 4, 5))) void (*error)(struct checker *checker, const void *a,
							    const void *b, const char *format, ...);
};

struct game_info {
	const char *name;
	const char *sign;		/* its two characters on the digits */
	const struct setting *settings; /* a row with no name ends them */
	const void *defaults;		/* only the fields that are settings are taken from it */
	/* Also fills in the defaults that depend on another setting. May be NULL. */
	void (*check)(void *settings, struct checker *checker);
	int usual_pads;	  /* 0 if it is played on any number */
	const char *demo; /* lines for its section that make a short game of it */
};

extern const int catalog_count;

const struct game_info *catalog_game(int id);
/* With these settings, no mistake ever ends the game. */
bool catalog_endless(const struct rules *rules, int id);
/* Whether a player's win fires the win output and earns tickets. */
bool catalog_pays(int id);
