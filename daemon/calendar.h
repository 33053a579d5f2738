/* The wall clock: what it shows in the cabinet's time zone, and whether that can be trusted. */
#pragma once

#include <time.h>

#include "board/runtime/device.h"
#include "core/event.h"

struct calendar {
	int minute; /* as in core/hours.h */
	bool set;
	bool zone_known;
	struct health health;
	usec_t due; /* when to review it again */
};

/* Call it before any thread starts. Otherwise a thread's first gmtime_r() could read TZ. */
void calendar_init(struct calendar *calendar, const char *zone);
/* With "", the system's zone. */
void calendar_use_zone(struct calendar *calendar, const char *zone);
/* Returns the seconds by which the zone is ahead of UTC at that time. */
long calendar_offset(time_t time);
/* When daylight saving ends, the minute stands still for an hour, so that nothing opens or closes
 * twice. */
int calendar_minute(time_t now);
/* Returns whether the time or its event has changed. Unless `may_wait`, it asks no clock chip. */
bool calendar_review(struct calendar *calendar, usec_t now, bool may_wait);
/* Returns the event that gives `minute` to the core, and says how far it can be trusted. */
enum event_type calendar_event(const struct calendar *calendar);
