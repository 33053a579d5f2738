/* Making a backup and restoring one. Both need simond's state folder, which its reply names. */
#pragma once

#include <jansson.h>

#include "core/base.h"

#define PROBLEM_SIZE 800

/* These take simond's reply to `records`, and say in `problem` why they fail. */

/* The caller owns the result. Even with one, `problem` may tell of lines that were left out. */
json_t *backup_make(const json_t *reply, char problem[PROBLEM_SIZE]);
/* Returns when simond has it. That leaves a mark, and while that stays it is not done again. */
bool backup_restore(const json_t *reply, const json_t *backup, char problem[PROBLEM_SIZE]);
void backup_forget_restore(const json_t *reply);

/* Returns a whole backup, which the caller owns, or NULL. */
json_t *backup_read(const char *path, char problem[PROBLEM_SIZE]);
/* Whether `backup` has every day that `other` has, and no fewer plays or coins. */
bool backup_covers(const json_t *backup, const json_t *other);
