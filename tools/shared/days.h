/* The daily history as a table: a row for each day and game. */
#pragma once

#include "tools/shared/holdings.h"
#include "tools/shared/table.h"

struct days_choice {
	struct dates dates;
	const char *game;   /* NULL for all */
	bool is_public;	    /* the cells that need a secret are left empty */
	const char *preset; /* the same as `game`, for a preset */
};

#define ALL_DAYS ((struct days_choice){ ALL_DATES })

/* If the history cannot be read, holdings_release() says so afterwards. */
void days_write(struct holdings *holdings, struct days_choice choice, enum table_form form,
		FILE *out);
