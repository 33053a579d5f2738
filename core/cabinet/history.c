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

static void begin_part(struct records *records)
{
	const struct day *last = &records->day[1];

	for (int age = RECENT_DAYS - 1; age > 0; age--)
		records->day[age] = records->day[age - 1];
	records->day[0] = (struct day){ last->id + 1, last->date, last->clock_set };
}

void history_add(struct records *records, const struct day_row *row)
{
	while (!day_add(&records->day[0], row))
		begin_part(records);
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
	if (today->date && day_size(&counted))
		begin_part(records);
	today->date = date;
	today->clock_set = clock_set;
}
