/*
 * A backup: the records and the daily history in one JSON object.
 *
 * It is restored by being put in the state folder as RESTORE_FILE, which simond renames to
 * RESTORED_FILE when it is done. A power cut in between only has it done again.
 */
#pragma once

#include <jansson.h>

#include "core/base.h"

#define BACKUP_VERSION 1
#define RESTORE_FILE "restore.json"
#define RESTORED_FILE "restored.json"

/* Takes over both references: `records` as in records.json, and a list of days. */
json_t *backup_pack(json_t *records, json_t *days);
/* NULL if it is whole. Otherwise what is wrong with it, and the fix. */
const char *backup_problem(const json_t *backup);
