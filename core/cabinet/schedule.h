/* When the cabinet sleeps: outside its opening hours, unless `sleep` or `wake` overrides them. */
#pragma once

#include "core/event.h"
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
	/* These two are as of the last schedule_update(). */
	bool closed;
	int changes_at; /* the minute at which `closed` will next change, or 0 if it is not known */
};

/* Notes an operator's `sleep` or `wake`. Call schedule_update() next. */
void schedule_override(struct schedule *schedule, const struct hours *hours,
		       struct overrides *overrides, bool sleep, usec_t now);
/* Notes an operator's `wake until`. `time` is a time of day. Call schedule_update() next. */
enum result schedule_wake_until(struct schedule *schedule, const struct hours *hours,
				struct overrides *overrides, int time);
/* Returns whether the hours have opened or closed since a command was given, at that minute. */
bool schedule_has_passed(int64_t given_at, const struct hours *hours, int minute);
/* Works out `closed` again, after a change of the clock, the command, the hours or the records. */
void schedule_update(struct schedule *schedule, const struct hours *hours,
		     struct overrides *overrides, usec_t now);
enum hours_state schedule_state(const struct schedule *schedule, const struct hours *hours);
