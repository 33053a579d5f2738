/* A backup: a cabinet's name, the date, its records and its daily history, in one JSON object. */
#pragma once

#include "records/days.h"

#define BACKUP_FORMAT "simon-backup"
#define BACKUP_VERSION 2
/* This holds two centuries of busy days. */
#define BACKUP_LIMIT_MIB 128
#define PROBLEM_SIZE 800

struct backup {
	json_t *head;	     /* the JSON object, with an empty list of days */
	json_t *name, *date; /* texts in `head`, or NULL if the backup does not say */
	struct records records;
	json_t *ledger; /* as ledger_open() gives it */
};

/*
 * Reads the whole of a backup, in any encoding that a config may have. If that fails, `problem`
 * holds "cause; fix". If the handler stopped it, `problem` is empty. Call backup_free() afterwards.
 */
bool backup_read(int fd, struct backup *backup, day_handler *handler, void *context,
		 char problem[PROBLEM_SIZE]);
/* Does the same with the `head` of a backup that another process has read. */
bool backup_from_head(json_t *head, struct backup *backup, char problem[PROBLEM_SIZE]);
void backup_free(struct backup *backup);
