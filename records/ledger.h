/*
 * A ledger says which card made each count in the records. A card's counts only rise, so two
 * ledgers merge by taking the larger of each count, and nothing is lost or counted twice.
 *
 *     "counts":  { ORIGIN: counts, ... }
 *     "cleared": { ORIGIN: its counts at the last `stats clear`, ... }
 *     "scoreboards": { ORIGIN: its scoreboards since then, ... }
 *     "clears", "score_clears": those counts of the records, when the ledger was written
 *
 * collections.h has the rest. The core knows only the totals, and the stored ledger changes only at
 * a restore or an undo. Whatever the totals have gained since then is this card's own.
 */
#pragma once

#include <jansson.h>

#include "core/records.h"

#define MOST_CARDS 100
#define ORIGIN_SIZE 24

/* Returns the key of the records' own card. */
const char *ledger_key(const struct records *records, char key[ORIGIN_SIZE]);
/* Returns a new ledger: `stored`, which may be NULL, brought up to date with the records. */
json_t *ledger_open(const json_t *stored, const struct records *records);
/* Returns whether a stored ledger, which may be NULL, has the right shape. */
bool ledger_is_whole(const json_t *stored);
/* Returns whether `other` has counted nothing that `ledger` lacks. */
bool ledger_covers(const json_t *ledger, const json_t *other);
void ledger_merge(json_t *ledger, const json_t *other);
/* Returns what the share of the card `own` has gained, as "own_counts" and "own_scoreboards". */
json_t *ledger_gain(const json_t *before, const json_t *after, const char *own);
/*
 * Adds to `ledger` what the card `own` has done by the time of `later`: its counts, scoreboards and
 * collections, and any clearing. It leaves out what a restore had `brought` it.
 */
void ledger_keep_own(json_t *ledger, const json_t *later, const char *own, const json_t *brought);
/* Sets the records' counts, scoreboards and periods to those of the ledger. */
void ledger_close(json_t *ledger, struct records *records);
