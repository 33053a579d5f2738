/*
 * What a restore and its undo do to the records. `kept` is the part of records.json that the core
 * does not hold: the "ledger", and in "undo" a step for each restore that can be taken back.
 */
#pragma once

#include "records/backup.h"

#define UNDO_STEPS 8

/* Returns a copy of that part of a document. */
json_t *restoring_kept(const json_t *document);
/* Returns the step of the last restore, with its `id`, `name` and `date`, or NULL. */
const json_t *restoring_last(const json_t *kept);

/*
 * Merges a backup into the records. If that changes nothing, and the history has not changed
 * either, it leaves no step to undo.
 */
void restoring_do(json_t *kept, struct records *records, const struct backup *backup, int64_t id,
		  bool history_changed);
/* Tries that on a copy. Returns false if the records would be too large to be read again. */
bool restoring_fits(const json_t *document, const struct records *records,
		    const struct backup *backup);
/* Takes back the last restore. `before` is what ledger_open() gave just before that restore. */
void restoring_undo(json_t *kept, struct records *records, const json_t *before);
