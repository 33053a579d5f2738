/* The reasons why nobody can play, as `obstacles` in the status names them. */
#pragma once

#include "core/event.h"

struct obstacle {
	const char *name; /* NULL for a result that is not an obstacle */
	const char *cause;
	const char *fix_by_command;
	/* For someone with no shell. It is NULL if a fault or a player will see to it. */
	const char *fix_at_cabinet;
};

/* The index is the result that Start gets. */
extern const struct obstacle obstacle_table[RESULT_COUNT];
