/* Writes a report's rows as plain text, CSV or JSON. A row is a JSON object, keyed by column name.
 */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "core/base.h"

enum table_form {
	TABLE_PLAIN,
	TABLE_COMMAS,
	TABLE_SEMICOLONS, /* and decimal commas, for a spreadsheet in such a language */
	TABLE_JSON,
};

struct column {
	const char *name; /* NULL ends a list */
	int width;	  /* in plain text; negative for words, and 0 to leave the column out */
	int decimals;
	bool is_name;  /* the cabinet's name, which a spreadsheet must take as text */
	bool is_money; /* it has as many decimals as the coin's value */
};

struct table {
	const char *name; /* of the list, in JSON */
	const struct column *columns;
	enum table_form form;
	const json_t *reply; /* simond's, to `records` */
	bool has_rows, name_is_not_text;
};

/* Returns the form of CSV that the config asks for, from simond's reply to `records`. */
enum table_form table_csv_form(const json_t *reply);
void table_begin(struct table *table, FILE *out);
/*
 * Takes over `row`, and adds `cabinet` to it, and for its `coins` the `amount` and the `currency`.
 * A cell that it lacks, or that is null, is left empty.
 */
void table_row(struct table *table, json_t *row, FILE *out);
/* The same, but in JSON the caller may print more members, and must then close the object. */
void table_open_row(struct table *table, json_t *row, FILE *out);
/* Takes over `more`, an object with further fields for JSON, which may be NULL. */
void table_end(const struct table *table, json_t *more, FILE *out);
