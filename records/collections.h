/*
 * The collections in a ledger; see ledger.h. Each has a mark for every card: where that card's
 * meters stood. A period is the rise of the marks from one collection to the next, so the periods
 * of any two ledgers can be put in one list, and no coin is in two of them.
 *
 *     "collections": [ { "card": ORIGIN, "time": N, "tickets_owed": N, "marks": MARKS }, ... ]
 *     "base":        { "time": N, "marks": MARKS }, for all that came before the list
 *     MARKS:         { ORIGIN: [ the collections that the card had made, its coins, ... ], ... }
 */
#pragma once

#include <jansson.h>

#include "core/records.h"

/* Adds the last `count` collections of the records. The card `own` made them. */
void collections_catch_up(json_t *ledger, const struct records *records, const char *own,
			  int64_t count);
/* Adds the collections of `other` that the ledger lacks. With `card`, adds only that card's. */
void collections_merge(json_t *ledger, const json_t *other, const char *card);
/* Cuts the marks to the ledger's counts and the list to KEPT_PERIODS, and works out the periods. */
void collections_settle(json_t *ledger, struct periods *periods);
