/* Whatever days.jsonl holds, it can be imported, and a report then comes in the order of dates. */
#include <assert.h>

#include "records/filing.h"
#include "records/reader.h"
#include "tests/fuzz/fuzz.h"

/* 2025-12-01 to 2026-12-31 */
#define FIRST 20423
#define LAST 20818

static bool check_day(void *context, const struct day *day)
{
	int64_t *earliest = context;

	assert(day->date >= *earliest && day->date <= LAST);
	*earliest = day->date + 1;
	return true;
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	FILE *file = fmemopen((void *)data, size, "r");
	struct reader reader = { 0 };
	bool whole;

	history_open(&reader.history, ":memory:", SQLITE_OPEN_READWRITE);
	filing_create(&reader.history);
	filing_import(&reader.history, file);
	filing_finish(&reader.history);
	whole = reader_sum(&reader, (struct dates){ FIRST, LAST }, UNIT_DAY, check_day,
			   &(int64_t){ FIRST });
	assert(whole);
	reader_close(&reader);
	return fclose(file);
}
