#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "common/file.h"
#include "records/days.h"
#include "records/fields.h"

#define DATE_FORMAT "%Y-%m-%d"
#define SECONDS_A_DAY 86400
/* More days than this would take records.json past its limit. They still count in the totals. */
#define UNFILED_LIMIT 400

const char *day_date(const struct day *day, char text[16])
{
	time_t midnight = (time_t)(day->date * SECONDS_A_DAY);

	strftime(text, 16, DATE_FORMAT, gmtime_r(&midnight, &(struct tm){ 0 }));
	return text;
}

const char *minute_text(int64_t minute, char text[MINUTE_TEXT_SIZE])
{
	time_t time = (time_t)(minute * 60);

	strftime(text, MINUTE_TEXT_SIZE, DATE_FORMAT " %H:%M", gmtime_r(&time, &(struct tm){ 0 }));
	return minute ? text : NULL;
}

json_t *day_to_json(const struct day *day)
{
	json_t *object = json_pack("{si ss}", "version", DAYS_VERSION, "date",
				   day_date(day, (char[16]){ 0 }));

	fields_to_json(object, day_layout, day, 0);
	return object;
}

bool day_parse_date(const char *text, char end, int64_t *date)
{
	struct tm midnight = { 0 };
	const char *rest = strptime(text, DATE_FORMAT, &midnight);
	int day_of_month = midnight.tm_mday;

	/* timegm() turns 31 February into a day of March. */
	*date = timegm(&midnight) / SECONDS_A_DAY;
	return rest && *rest == end && midnight.tm_mday == day_of_month;
}

bool day_from_json(const json_t *object, struct day *day)
{
	const char *date;
	int version;

	*day = (struct day){ 0 };
	return json_unpack((json_t *)object, "{si ss}", "version", &version, "date", &date) == 0 &&
	       version == DAYS_VERSION && day_parse_date(date, '\0', &day->date) &&
	       fields_from_json(object, day_layout, day);
}

void days_note(json_t *document, const struct day day[RECENT_DAYS], int64_t *today_id)
{
	json_t *unfiled;

	if (!json_is_array(json_object_get(document, "unfiled")))
		json_object_set_new(document, "unfiled", json_array());
	unfiled = json_object_get(document, "unfiled");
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

off_t days_mend(int fd)
{
	char tail[DAY_LINE_LIMIT];
	off_t size = lseek(fd, 0, SEEK_END), start = MAX(size - DAY_LINE_LIMIT, 0);
	ssize_t got = size < 0 ? -1 : pread(fd, tail, sizeof(tail), start);
	const char *newline = got > 0 ? memrchr(tail, '\n', (size_t)got) : NULL;
	ssize_t whole = newline ? newline + 1 - tail : 0;
	json_t *last;
	bool torn;

	errno = got < 0 ? errno : EIO; /* the cause of a short read */
	if (size < 0 || got != size - start)
		return -1;
	if (whole == got)
		return size;
	last = json_loadb(tail + whole, (size_t)(got - whole), 0, NULL);
	torn = !last;
	json_decref(last);
	/* A power cut tore this line, so its day is still unfiled. */
	if (torn)
		return ftruncate(fd, start + whole) < 0 ? -1 : start + whole;
	return write(fd, "\n", 1) < 0 ? -1 : size + 1;
}

int days_append(int fd, const json_t *day)
{
	char *line = json_dumps(day, JSON_COMPACT | JSON_ENCODE_ANY);
	int result = line && dprintf(fd, "%s\n", line) >= 0 ? 0 : -1;

	free(line);
	return result;
}

int days_file(int folder, json_t *document)
{
	json_t *unfiled = json_object_get(document, "unfiled");
	size_t count = json_array_size(unfiled);
	int flags = O_RDWR | O_APPEND | O_NOFOLLOW | O_CLOEXEC | (count ? O_CREAT : 0);
	int fd = openat(folder, DAYS_FILE, flags, 0644), error;
	off_t size = fd < 0 ? -1 : days_mend(fd);
	bool done = true;

	if (size < 0 || !count)
		return file_close(fd, size >= 0 || (!count && errno == ENOENT) ? 0 : -1);
	for (size_t i = 0; i < count && done; i++)
		done = days_append(fd, json_array_get(unfiled, i)) == 0;
	if (done && fsync(fd) == 0 && fsync(folder) == 0)
		return file_close(fd, json_array_clear(unfiled));
	/* Take the lines back, or each new try would add them once more. */
	error = errno;
	if (ftruncate(fd, size) == 0)
		errno = error;
	return file_close(fd, -1);
}
