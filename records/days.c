#include <inttypes.h>
#include <string.h>
#include <time.h>

#include "common/must.h"
#include "core/catalog.h"
#include "records/days.h"
#include "records/fields.h"

#define DATE_FORMAT "%Y-%m-%d"
#define SECONDS_A_DAY 86400
/* More days than this would take records.json past its limit. They still count in the totals. */
#define UNFILED_LIMIT 400

const char *date_text(int64_t date, char text[DATE_SIZE])
{
	time_t midnight = (time_t)(date * SECONDS_A_DAY);
	struct tm parts = { 0 };

	gmtime_r(&midnight, &parts);
	strftime(text, DATE_SIZE, DATE_FORMAT, &parts);
	return text;
}

const char *minute_text(int64_t minute, char text[MINUTE_TEXT_SIZE])
{
	time_t time = (time_t)(minute * 60);

	strftime(text, MINUTE_TEXT_SIZE, DATE_FORMAT " %H:%M", gmtime_r(&time, &(struct tm){ 0 }));
	return minute ? text : NULL;
}

json_t *minute_to_json(int64_t minute)
{
	return minute ? json_string(minute_text(minute, (char[MINUTE_TEXT_SIZE]){ 0 }))
		      : json_null();
}

/* A day leaves out what its version did not keep. One field stands for each enum unknown. */
static const char *const telltales[] = { "hints", "free_credits" };

static bool read_rows(const json_t *rows, struct day *day)
{
	json_t *item;
	size_t i;

	for (int id = 0; !rows && id < catalog_count; id++) {
		const struct score *score = &day->game[id];

		if (score->plays || score->wins || score->points || score->credits_spent)
			*day_row(day, id, NORMAL) =
				(struct day_row){ NORMAL, id, *score, day->detail[id] };
	}
	if (rows) {
		memset(day->game, 0, sizeof(day->game));
		memset(day->detail, 0, sizeof(day->detail));
	}
	json_array_foreach(rows, i, item) {
		const char *preset, *game;
		struct day_row row = { 0 };

		if (json_unpack(item, "{ss ss}", "preset", &preset, "game", &game) < 0 ||
		    !*preset || strlen(preset) >= sizeof(row.preset) ||
		    !fields_from_json(item, day_row_layout, &row))
			return false;
		strcpy(row.preset, preset);
		row.game = catalog_find(game);
		if (row.game >= 0 && !day_add(day, &row))
			return false;
	}
	return !rows || json_is_array(rows);
}

static bool is_unknown(const struct field *field, int64_t unknown)
{
	FOR_EACH_BIT(bit, unknown & FIRST_BITS(LENGTH(telltales))) {
		if (strcmp(field->name, telltales[bit]) == 0)
			return true;
	}
	return false;
}

/* Prints the fields at the top of a layout, with commas between them. */
static void print_fields(FILE *out, const struct field_group *layout, const void *from,
			 int64_t unknown, field_filter *shows)
{
	bool is_first = true;

	for (const struct field_group *group = layout; group->fields && !group->name; group++) {
		for (const struct field *field = group->fields; field->name; field++) {
			if (is_unknown(field, unknown) || (shows && !shows(field->name)))
				continue;
			if (!is_first)
				putc_unlocked(',', out);
			is_first = false;
			field_print(out, field, (const char *)from + group->offset);
		}
	}
}

void day_print_games(FILE *out, const struct day *day, field_filter *shows)
{
	static const struct day_row unplayed;
	const char *comma = "";

	fputc('{', out);
	for (int id = 0; id < catalog_count; id++) {
		struct day_row row = { .score = day->game[id], .detail = day->detail[id] };

		if (memcmp(&row.score, &unplayed.score, sizeof(row.score)) == 0 &&
		    memcmp(&row.detail, &unplayed.detail, sizeof(row.detail)) == 0)
			continue;
		fprintf(out, "%s\"%s\":{", comma, catalog_game(id)->name);
		print_fields(out, day_row_layout, &row, 0, shows);
		fputc('}', out);
		comma = ",";
	}
	fputc('}', out);
}

/* A day on which no preset was played needs no more than its sums. */
static void print_rows(FILE *out, const struct day *day)
{
	const struct day_row *end = day->row;
	bool has_preset = false;

	for (; end < day->row + DAY_ROWS && end->preset[0]; end++)
		has_preset |= strcmp(end->preset, NORMAL) != 0;
	if (!has_preset)
		return;
	fputs(",\"by_preset\":[", out);
	for (const struct day_row *row = day->row; row < end; row++) {
		/* A damaged history may hold a name that is not UTF-8. */
		json_t *preset = json_string(row->preset);

		fputs(row == day->row ? "{\"preset\":" : ",{\"preset\":", out);
		if (json_dumpf(preset, out, JSON_ENCODE_ANY) < 0)
			fputs("\"?\"", out);
		json_decref(preset);
		fprintf(out, ",\"game\":\"%s\",", catalog_game((int)row->game)->name);
		print_fields(out, day_row_layout, row, 0, NULL);
		fputc('}', out);
	}
	fputc(']', out);
}

void day_print(FILE *out, const struct day *day)
{
	fprintf(out, "{\"version\":%d,\"date\":\"%s\",", DAYS_VERSION,
		date_text(day->date, (char[DATE_SIZE]){ 0 }));
	print_fields(out, day_layout, day, day->unknown, NULL);
	fputs(",\"games\":", out);
	day_print_games(out, day, NULL);
	print_rows(out, day);
	if (day->earliest || day->latest)
		fprintf(out, ",\"between\":[%" PRId64 ",%" PRId64 "]", day->earliest, day->latest);
	fputc('}', out);
}

json_t *day_to_json(const struct day *day)
{
	char *text;
	size_t size;
	FILE *out = must_stream(&text, &size);
	json_t *object;

	day_print(out, day);
	fclose(out);
	object = json_loadb(text, size, 0, NULL);
	free(text);
	return object;
}

bool date_parse(const char *text, int64_t *date)
{
	struct tm midnight = { 0 };
	const char *rest = strptime(text, DATE_FORMAT, &midnight);
	int day_of_month = midnight.tm_mday;

	/* timegm() turns 31 February into a day of March. */
	*date = timegm(&midnight) / SECONDS_A_DAY;
	return rest && !*rest && midnight.tm_mday == day_of_month;
}

bool day_from_json(const json_t *object, struct day *day)
{
	const json_t *between = json_object_get(object, "between");
	const char *date;
	int version;

	*day = (struct day){ .earliest = json_integer_value(json_array_get(between, 0)),
			     .latest = json_integer_value(json_array_get(between, 1)) };
	for (int bit = 0; bit < LENGTH(telltales); bit++)
		day->unknown |= json_object_get(object, telltales[bit]) ? 0 : BIT(bit);
	return json_unpack((json_t *)object, "{si ss}", "version", &version, "date", &date) == 0 &&
	       version == DAYS_VERSION && date_parse(date, &day->date) &&
	       fields_from_json(object, day_layout, day) &&
	       read_rows(json_object_get(object, "by_preset"), day);
}

void days_note(json_t *document, const struct day day[RECENT_DAYS], int64_t *today_id)
{
	json_t *unfiled = json_list(document, "unfiled");

	/* At first, "today" is the last day of the run before. */
	if (!*today_id)
		json_array_append(unfiled, json_object_get(document, "today"));
	for (int age = RECENT_DAYS - 1; age > 0; age--) {
		if (day[age].id >= *today_id && day_size(&day[age]))
			json_array_append_new(unfiled, day_to_json(&day[age]));
	}
	while (json_array_remove(unfiled, UNFILED_LIMIT) == 0)
		;
	*today_id = day[0].id;
	if (day_size(&day[0]))
		json_object_set_new(document, "today", day_to_json(&day[0]));
	else
		json_object_del(document, "today");
}
