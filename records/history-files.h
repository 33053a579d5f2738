/* The files of the daily history, for code that does not open them with SQLite. */
#pragma once

#include <stdint.h>

#define HISTORY_FILE "history.db"
/* Versions 1.1 and 1.2 kept the history in this file, a day on each line. */
#define OLD_HISTORY_FILE "days.jsonl"

/* Returns a number that changes if anyone changes those files. It is 0 if there are none. */
int64_t history_stamp(int folder);
