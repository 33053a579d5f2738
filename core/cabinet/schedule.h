/* When the cabinet sleeps: by its opening hours, unless an operator has said otherwise. */
#pragma once

#include "core/records.h"
#include "core/status.h"

enum order {
	ORDER_NONE,
	ORDER_SLEEP,
	ORDER_WAKE,
};

struct schedule {
	int minute; /* as in hours.h; 0 while the clock cannot be trusted */
	/* An operator's, until the hours are in force and it can be dated in the records. */
	enum order order;
	bool closed; /* as of the last schedule_review() */
};

/* After a change of the clock, the order, the hours or the records. */
void schedule_review(struct schedule *schedule, const struct hours *hours, struct records *records);
enum hours_state schedule_state(const struct schedule *schedule, const struct hours *hours);
