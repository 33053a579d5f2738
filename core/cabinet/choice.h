/*
 * Which preset is in force, and which rules and game follow from that. cabinet.rules are those in
 * force, for the next game. A game has its own pointer, which stays the same until that game is
 * over.
 */
#pragma once

#include "core/presets.h"

struct cabinet;

struct choice {
	int game;   /* the last that was chosen. A preset may not offer it */
	int preset; /* the one in force */
	int until;  /* the minute at which a preset's hours will end it, or 0 */
	/* These are about the present game, which between games is the next one. */
	char label[PRESET_LABEL_SIZE], scoreboard[PRESET_LABEL_SIZE];
};

/* Carries out the command `preset`. Call choice_update() next. */
void choice_command(struct cabinet *cabinet, int preset);
/* Works out the preset in force, from the records and the clock. Returns whether it has changed. */
bool choice_update(struct cabinet *cabinet);
/* Returns whether the game has the rules in force, with the preset `of_pad` on top of them. */
bool choice_is_applied(const struct cabinet *cabinet, int of_pad);
/* Returns the game that would be played under those rules. */
int choice_game(const struct cabinet *cabinet, int of_pad);
/* Gives the game those rules, and makes it idle. */
void choice_apply(struct cabinet *cabinet, int of_pad);
