/* Whatever days.jsonl holds, a report of a range can be read to its end, in the order of dates. */
#include <assert.h>
#include <stdlib.h>
#include <unistd.h>

#include "common/file.h"
#include "common/must.h"
#include "records/day-reader.h"
#include "records/days.h"
#include "tests/fuzz/fuzz.h"

/* 2025-12-01 to 2026-12-31 */
#define FIRST 20423
#define LAST 20818

static void check_report(bool parse_late)
{
	struct day_reader *reader = day_reader_begin(
		AT_FDCWD, NULL, (struct day_range){ FIRST, LAST, false, parse_late });
	int64_t earliest = FIRST;
	struct day day;

	while (must(day_reader_index(reader), "day_reader_index"))
		;
	for (size_t at = 0; must(day_reader_get(reader, at, &day), "day_reader_get"); at++) {
		assert(!day_size(&day) || (day.date >= earliest && day.date <= LAST));
		earliest = MAX(earliest, day.date);
	}
	day_reader_close(reader);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int fd = must(open(DAYS_FILE, O_WRONLY | O_CREAT | O_TRUNC, 0600), DAYS_FILE);

	must((int)write(fd, data, size), "write");
	close(fd);
	check_report(false);
	check_report(true);
	return 0;
}
