/* The daily history as a report: a row for each day and game. */
#pragma once

#include "records/backup.h"
#include "tools/shared/table.h"

struct days_report {
	struct day_reader *days;
	enum table_form form;
	bool is_public; /* the cells that need a secret are left empty */

	size_t position;
	struct table table;
	bool ended;
};

/*
 * Opens the history that simond's reply to `records` leads to. Returns NULL on failure. `problem`
 * then says why; otherwise it is empty, or tells of damaged lines that are left out.
 */
struct day_reader *days_open(const json_t *reply, char problem[PROBLEM_SIZE]);
/* Writes the next part, at most one day's. Returns 1, or 0 if the report was whole, or -1 with
 * errno. */
int days_write_part(struct days_report *report, FILE *out);
/* Writes the whole report. Returns -1 with errno set if a day cannot be read. */
int days_write(struct day_reader *days, enum table_form form, FILE *out);
