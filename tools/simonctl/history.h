/* The commands that read or replace what is stored. Each returns the exit status. */
#pragma once

#include <jansson.h>

enum days_form {
	DAYS_TABLE,
	DAYS_CSV,
	DAYS_JSON,
};

/* `reply` is simond's, to `records`. */
int history_days(const json_t *reply, enum days_form form);
int history_backup(const json_t *reply);
int history_restore(const json_t *reply, const char *path);
