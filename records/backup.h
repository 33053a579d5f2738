/* A backup: a cabinet's name, the date, its records and its daily history, in one JSON object. */
#pragma once

#include <stdio.h>

#include "records/reader.h"

#define BACKUP_VERSION 2
/* This holds two centuries of busy days. */
#define BACKUP_LIMIT_MIB 128
#define PROBLEM_SIZE 800

struct backup {
	json_t *name, *date; /* texts, or NULL if the backup does not say */
	struct records records;
	json_t *ledger; /* as ledger_open() gives it */
};

/* `head` has the name, the date and the records. Returns false if the days cannot be read. */
bool backup_write(FILE *out, const json_t *head, struct reader *days);
/*
 * Reads the whole of a backup, in any encoding that a config may have. If that fails, `problem`
 * holds "cause; fix". If the handler stopped it, `problem` is empty. Call backup_free() afterwards.
 */
bool backup_read(int fd, struct backup *backup, day_handler *handler, void *context,
		 char problem[PROBLEM_SIZE]);
void backup_free(struct backup *backup);
