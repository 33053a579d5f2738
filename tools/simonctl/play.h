/* simonctl play: a private, virtual simond that lives in a temporary folder. */
#pragma once

#include "core/base.h"

struct play_options {
	const char *config;
	const char *game;
	bool demo, web;
};

/* Returns an exit status. */
int play_run(const struct play_options *given);
