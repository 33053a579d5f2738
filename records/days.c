#include <string.h>
#include <time.h>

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

/* A day on which no preset was played needs no more than its sums. */
static void add_rows(json_t *object, const struct day *day)
{
	const struct day_row *end = day->row;
	bool has_preset = false;

	for (; end < day->row + DAY_ROWS && end->preset[0]; end++)
		has_preset |= strcmp(end->preset, NORMAL) != 0;
	for (const struct day_row *row = day->row; has_preset && row < end; row++) {
		json_t *item = json_pack("{ss ss}", "preset", row->preset, "game",
					 catalog_game((int)row->game)->name);

		fields_to_json(item, day_row_layout, row, 0);
		json_array_append_new(json_list(object, "by_preset"), item);
	}
}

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

json_t *day_to_json(const struct day *day)
{
	json_t *object = json_pack("{si ss}", "version", DAYS_VERSION, "date",
				   date_text(day->date, (char[DATE_SIZE]){ 0 }));

	fields_to_json(object, day_layout, day, 0);
	add_rows(object, day);
	for (int bit = 0; bit < LENGTH(telltales); bit++) {
		if (day->unknown & BIT(bit))
			json_object_del(object, telltales[bit]);
	}
	if (day->earliest || day->latest)
		json_object_set_new(
			object, "between",
			json_pack("[II]", (json_int_t)day->earliest, (json_int_t)day->latest));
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
