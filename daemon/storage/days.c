#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "core/catalog.h"
#include "core/event.h"
#include "daemon/storage/days.h"
#include "daemon/storage/fields.h"
#include "daemon/storage/file.h"

#define DATE_FORMAT "%Y-%m-%d"
#define SECONDS_A_DAY 86400

static const struct field day_fields[] = {
	{ "id", offsetof(struct day, id), COUNTER_MAX, FIELD_SETTING },
	{ "coins", offsetof(struct day, coins), COUNTER_MAX },
	{ "minutes_awake", offsetof(struct day, minutes_awake), COUNTER_MAX },
	{ "faults", offsetof(struct day, faults), INT32_MAX, FIELD_SETTING },
	{ 0 },
};

const char *day_date(const struct day *day, char text[16])
{
	time_t midnight = (time_t)(day->date * SECONDS_A_DAY);

	strftime(text, 16, DATE_FORMAT, gmtime_r(&midnight, &(struct tm){ 0 }));
	return text;
}

json_t *day_to_json(const struct day *day)
{
	json_t *object = json_pack("{si ss sb s{}}", "version", DAYS_VERSION, "date",
				   day_date(day, (char[16]){ 0 }), "clock_set", day->clock_set != 0,
				   "games");

	fields_put(object, day_fields, day);
	for (int id = 0; id < catalog_count; id++) {
		if (day->game[id].plays)
			fields_put(json_child(json_child(object, "games"), catalog_game(id)->name),
				   score_fields, &day->game[id]);
	}
	return object;
}

bool day_from_json(const json_t *object, struct day *day)
{
	struct tm midnight = { 0 };
	const char *date, *rest;
	int version, clock_set;
	json_t *games;
	bool whole;

	if (json_unpack((json_t *)object, "{si ss sb so}", "version", &version, "date", &date,
			"clock_set", &clock_set, "games", &games) < 0 ||
	    version != DAYS_VERSION || !(rest = strptime(date, DATE_FORMAT, &midnight)) || *rest)
		return false;
	*day = (struct day){ .date = timegm(&midnight) / SECONDS_A_DAY, .clock_set = clock_set };
	whole = fields_take(object, day_fields, day);
	for (int id = 0; id < catalog_count; id++)
		whole &= fields_take_entry(games, catalog_game(id)->name, score_fields,
					   &day->game[id]);
	return whole;
}

void day_add(struct day *day, const struct day *part)
{
	static const struct day nothing;
	int64_t faults = day->faults | part->faults;

	fields_merge(day_fields, day, part, &nothing);
	for (int id = 0; id < MAX_GAMES; id++)
		fields_merge(score_fields, &day->game[id], &part->game[id], &nothing.game[id]);
	day->faults = faults;
}

static void write_missing(FILE *stream, const json_t *days, const char *filed, size_t size)
{
	const json_t *object;
	struct day day;
	size_t i;

	json_array_foreach(days, i, object) {
		char *line = json_dumps(object, JSON_COMPACT);

		if (line && day_from_json(object, &day) && day_has_counts(&day) &&
		    !(filed && memmem(filed, size, line, strlen(line))))
			fprintf(stream, "%s\n", line);
		free(line);
	}
}

int days_file(int folder, const json_t *days)
{
	size_t size = 0, length = 0;
	char *filed = file_read(folder, DAYS_FILE, HISTORY_LIMIT, &size), *lines = NULL;
	FILE *stream = filed || errno == ENOENT ? open_memstream(&lines, &length) : NULL;
	int result = -1;

	/* A line that a power cut left unfinished is dropped. Its day is still in records.json. */
	while (filed && size && filed[size - 1] != '\n')
		size--;
	if (stream) {
		write_missing(stream, days, filed, size);
		if (fclose(stream) == 0)
			result = length ? file_append(folder, DAYS_FILE, size, lines) : 0;
	}
	free(filed);
	free(lines);
	return result;
}
