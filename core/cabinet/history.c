#include "core/cabinet/history.h"

/* The time awake is counted in tenths of an hour, because each step costs a write to the disk. */
#define AWAKE_STEP_MINUTES 6
#define AWAKE_STEP SECONDS(AWAKE_STEP_MINUTES *INT64_C(60))

void history_pass(struct history *history, struct records *records, bool awake, usec_t now)
{
	history->awake += awake ? now - history->counted_until : 0;
	history->counted_until = now;
	for (; history->awake >= AWAKE_STEP; history->awake -= AWAKE_STEP)
		records->day[0].minutes_awake += AWAKE_STEP_MINUTES;
}

void history_date(struct records *records, int date, bool clock_set)
{
	struct day *today = &records->day[0];
	struct day counted = *today;

	if (today->date == date && today->clock_set == clock_set)
		return;
	/* A fault while the cabinet waited for its clock belongs to the true date. */
	if (clock_set && !today->clock_set)
		counted.faults = 0;
	if (today->date && day_size(&counted)) {
		for (int age = RECENT_DAYS - 1; age > 0; age--)
			records->day[age] = records->day[age - 1];
		*today = (struct day){ .id = today->id + 1 };
	}
	today->date = date;
	today->clock_set = clock_set;
}
