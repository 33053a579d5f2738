#include <fnmatch.h>
#include <string.h>

#include "protocol/message.h"
#include "tools/shared/table.h"

/* Text that a spreadsheet would turn into a formula, a number, a date or a truth value. */
#define NOT_TEXT                                                                                   \
	"@([!a-z\x80-\xff]*|true|false|@(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)*([a-z])" \
	"*([ ./-])[0-9]*)"

enum table_form table_csv_form(const json_t *reply)
{
	return text_is(reply, "csv", "semicolon") ? TABLE_SEMICOLONS : TABLE_COMMAS;
}

/* An apostrophe in front tells a spreadsheet that the cell is text. */
static void write_owners_text(const char *text, FILE *out)
{
	fputs(fnmatch(NOT_TEXT, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0 ? "\"'" : "\"", out);
	for (; *text; text++) {
		if (*text == '"')
			fputc('"', out);
		fputc(*text, out);
	}
	fputc('"', out);
}

static void write_cell(enum table_form form, const struct column *column, const json_t *row,
		       FILE *out)
{
	const json_t *value = json_object_get(row, column->name);
	const char *text = row ? text_of(row, column->name) : column->name;
	char number[32];

	if (json_is_number(value)) {
		int length = snprintf(number, sizeof(number), "%.*f", column->decimals,
				      json_number_value(value));

		if (column->decimals && form == TABLE_SEMICOLONS)
			number[length - column->decimals - 1] = ',';
		text = number;
	}
	if (row && column->from_owner && form != TABLE_PLAIN)
		write_owners_text(text, out);
	else
		fprintf(out, "%*s", form == TABLE_PLAIN ? column->width : 0, text);
}

/* With no row, writes the columns' names. */
static void write_line(const struct table *table, const json_t *row, FILE *out)
{
	static const char separator[] = {
		[TABLE_PLAIN] = ' ', [TABLE_COMMAS] = ',', [TABLE_SEMICOLONS] = ';'
	};

	for (const struct column *column = table->columns; column->name; column++) {
		if (column != table->columns)
			fputc(separator[table->form], out);
		write_cell(table->form, column, row, out);
	}
	fputs(table->form == TABLE_PLAIN ? "\n" : "\r\n", out);
}

void table_begin(const struct table *table, FILE *out)
{
	if (table->form == TABLE_JSON)
		fprintf(out, "{\"ok\":true,\"%s\":[", table->name);
	else
		write_line(table, NULL, out);
}

void table_row(struct table *table, json_t *row, FILE *out)
{
	if (table->form == TABLE_JSON) {
		fputs(table->has_rows ? "," : "", out);
		json_dumpf(row, out, JSON_COMPACT | JSON_REAL_PRECISION(6));
	} else {
		write_line(table, row, out);
	}
	table->has_rows = true;
	json_decref(row);
}

void table_end(const struct table *table, FILE *out)
{
	if (table->form == TABLE_JSON)
		fputs("]}\n", out);
}
