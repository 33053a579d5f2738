/* simonctl play: runs a private, virtual simond in a temporary folder. */
#pragma once

#include "core/base.h"

struct play_options {
	const char *config;
	const char *game;
	bool demo, web, setup;
	uint64_t secret; /* of the web console; play_run() chooses it */
};

/* Plays in the terminal, in a browser or as a demo. Returns the exit status. */
int play_run(const struct play_options *given);
