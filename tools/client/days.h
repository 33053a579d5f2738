/* The daily history as a table: a row for each day and game. */
#pragma once

#include <jansson.h>
#include <stdio.h>

/*
 * A list of objects, oldest first, which the caller owns. What belongs to the whole day is only in
 * its first row, so that a column adds up rightly. Every word in it is the program's own.
 */
json_t *days_rows(const json_t *backup);
void days_write_csv(const json_t *rows, FILE *out);
void days_write_table(const json_t *rows, FILE *out);
