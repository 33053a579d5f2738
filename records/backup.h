/*
 * A backup: the records and the daily history in one JSON object. It is read and written one day at
 * a time, so memory does not grow with it.
 */
#pragma once

#include <stdio.h>

#include "records/day-reader.h"

#define BACKUP_VERSION 1
/* This holds more than a century of busy days. */
#define BACKUP_LIMIT_MIB 32
#define PROBLEM_SIZE 800

/* Is given each day of a backup. Returns false to stop the reading. */
typedef bool day_handler(void *context, const struct day *day);

/* `records` are as records_to_json() gives them. Returns -1 with errno set if a day is unreadable.
 */
int backup_write(FILE *out, const json_t *records, struct day_reader *days);
/*
 * Reads the whole of a backup, in any encoding that a config may have. If that fails, `problem`
 * holds "cause; fix". If the handler stopped it, `problem` is empty.
 */
bool backup_read(int fd, struct records *records, day_handler *handler, void *context,
		 char problem[PROBLEM_SIZE]);
