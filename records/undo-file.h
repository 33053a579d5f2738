/* For each restore that can be undone, the state folder has a file with the ledger before it. */
#pragma once

#include <jansson.h>

#include "records/backup.h"

/* Takes over `ledger`. Returns 0, or -1 with errno set. */
int undo_file_write(int folder, int64_t id, json_t *ledger);
/* Returns the ledger, which the caller owns. If it returns NULL, `problem` holds "cause; fix". */
json_t *undo_file_read(int folder, int64_t id, char problem[PROBLEM_SIZE]);
/* Removes the files of the restores that the document of records.json can no longer undo. */
void undo_files_remove_old(int folder, const json_t *document);
