/* When the cabinet sleeps: outside its opening hours, unless `sleep` or `wake` overrides them. */
#pragma once

#include "core/records.h"
#include "core/status.h"

enum schedule_command {
	SCHEDULE_NO_COMMAND,
	SCHEDULE_SLEEP,
	SCHEDULE_WAKE,
};

struct schedule {
	int minute;   /* as in hours.h; 0 while the clock cannot be trusted */
	bool no_zone; /* `minute` is 0 only because the time zone is not known */
	/* A command waits here until there are hours and a clock. Then it moves to the records. */
	enum schedule_command command;
	usec_t commanded_at;
	bool closed; /* as of the last schedule_update() */
};

/* Notes an operator's `sleep` or `wake`. Call schedule_update() next. */
void schedule_override(struct schedule *schedule, const struct hours *hours,
		       struct overrides *overrides, bool sleep, usec_t now);
/* Works out `closed` again, after a change of the clock, the command, the hours or the records. */
void schedule_update(struct schedule *schedule, const struct hours *hours,
		     struct overrides *overrides, usec_t now);
enum hours_state schedule_state(const struct schedule *schedule, const struct hours *hours);
