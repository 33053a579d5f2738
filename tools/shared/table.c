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
static void write_name(const struct table *table, const char *text, FILE *out)
{
	fputs(table->name_is_not_text ? "\"'" : "\"", out);
	for (; *text; text++) {
		if (*text == '"')
			fputc('"', out);
		fputc(*text, out);
	}
	fputc('"', out);
}

static const json_t *coin_value(const struct table *table)
{
	return json_object_get(table->reply, "coin_value");
}

static void write_cell(const struct table *table, const struct column *column, const json_t *row,
		       FILE *out)
{
	int decimals =
		column->is_money ? number_of(coin_value(table), "decimals") : column->decimals;
	enum table_form form = table->form;
	const json_t *value = json_object_get(row, column->name);
	const char *text = !row			   ? column->name
			   : json_is_string(value) ? json_string_value(value)
						   : "";
	char number[48];

	/* Printing a double takes ten times as long. */
	if (json_is_integer(value) && !decimals) {
		snprintf(number, sizeof(number), "%" JSON_INTEGER_FORMAT,
			 json_integer_value(value));
		text = number;
	} else if (json_is_number(value)) {
		int length = snprintf(number, sizeof(number), "%.*f", decimals,
				      json_number_value(value));

		if (decimals && form == TABLE_SEMICOLONS)
			number[length - decimals - 1] = ',';
		text = number;
	}
	if (row && column->is_name && form != TABLE_PLAIN)
		write_name(table, text, out);
	else if (form == TABLE_PLAIN)
		fprintf(out, "%*s", column->width, text);
	else if (*text)
		fputs_unlocked(text, out);
}

/* With no row, writes the columns' names. */
static void write_line(const struct table *table, const json_t *row, FILE *out)
{
	static const char separator[] = {
		[TABLE_PLAIN] = ' ', [TABLE_COMMAS] = ',', [TABLE_SEMICOLONS] = ';'
	};

	for (const struct column *column = table->columns; column->name; column++) {
		if (table->form == TABLE_PLAIN && !column->width)
			continue;
		if (column != table->columns)
			fputc_unlocked(separator[table->form], out);
		write_cell(table, column, row, out);
	}
	fputs(table->form == TABLE_PLAIN ? "\n" : "\r\n", out);
}

static bool is_ascii(const char *text)
{
	while (*text && (unsigned char)*text < 0x80)
		text++;
	return !*text;
}

void table_begin(struct table *table, FILE *out)
{
	table->name_is_not_text =
		fnmatch(NOT_TEXT, text_of(table->reply, "name"), FNM_EXTMATCH | FNM_CASEFOLD) == 0;
	if (table->form == TABLE_JSON) {
		fprintf(out, "{\"ok\":true,\"%s\":[", table->name);
		return;
	}
	/* Without a byte order mark, Excel does not read a CSV as UTF-8. */
	if (table->form != TABLE_PLAIN && !(is_ascii(text_of(table->reply, "name")) &&
					    is_ascii(text_of(coin_value(table), "currency"))))
		fputs("\xef\xbb\xbf", out);
	write_line(table, NULL, out);
}

static void add_amount(json_t *row, const json_t *value)
{
	double amount =
		json_number_value(json_object_get(row, "coins")) * number_of(value, "units");
	double scale = 1;

	for (int i = 0; i < number_of(value, "decimals"); i++)
		scale *= 10;
	json_object_set_new(row, "amount", json_real(amount / scale));
	json_object_set(row, "currency", json_object_get(value, "currency"));
}

void table_open_row(struct table *table, json_t *row, FILE *out)
{
	json_object_set(row, "cabinet", json_object_get(table->reply, "name"));
	if (json_object_get(row, "coins") && json_is_object(coin_value(table)))
		add_amount(row, coin_value(table));
	if (table->form == TABLE_JSON) {
		fputs(table->has_rows ? ",{" : "{", out);
		json_dumpf(row, out,
			   JSON_COMPACT | JSON_EMBED |
				   JSON_REAL_PRECISION(json_object_get(row, "amount") ? 12 : 6));
	} else {
		write_line(table, row, out);
	}
	table->has_rows = true;
	json_decref(row);
}

void table_row(struct table *table, json_t *row, FILE *out)
{
	table_open_row(table, row, out);
	if (table->form == TABLE_JSON)
		fputc('}', out);
}

void table_end(const struct table *table, json_t *more, FILE *out)
{
	if (table->form == TABLE_JSON) {
		fputs(more ? "]," : "]", out);
		json_dumpf(more, out, JSON_COMPACT | JSON_EMBED);
		fputs("}\n", out);
	}
	json_decref(more);
}
