/* What outlasts a power cut. The core keeps it up to date; storing it is the daemon's job. */
#pragma once

#include "core/rules.h"

struct score {
	int64_t plays, wins, best;
	int64_t points; /* the sum of all scores */
};

/* All of one type, so that there is no padding and two may be compared as bytes. */
struct records {
	struct score game[MAX_GAMES];
	int64_t coins, socket_coins, lifetime_coins;
	/* A game is paid for out of these only as it ends, so a power cut refunds it. */
	int64_t credits;
	int64_t volume;
	int64_t config_volume; /* what the rules said when `volume` was set */
	int64_t latched;       /* 0 or 1 */
};
