#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timex.h>
#include <time.h>
#include <unistd.h>

#include "daemon/calendar.h"
#include "protocol/clock.h"

#define HOUR 3600
/* The kernel's estimate of its own error, when nothing has ever set it or for nine hours. */
#define UNSYNCHRONISED_US 16000000
/* The abbreviation of tzdata's zone Factory, which means "not chosen yet". The card image has it.
 */
#define NO_ZONE "-00"

/*
 * This is part of the environment, and is changed in place, since setenv() is not safe with
 * threads. Only the main thread may use local time, or pass TZ to a child.
 */
static char zone_variable[128] = "TZ=";
static char system_zone[sizeof(zone_variable) - sizeof("TZ=")] = ":/etc/localtime";

void calendar_init(struct calendar *calendar, const char *zone)
{
	const char *inherited = getenv("TZ");

	if (inherited)
		snprintf(system_zone, sizeof(system_zone), "%s", inherited);
	putenv(zone_variable);
	*calendar = (struct calendar){ 0 };
	calendar_use_zone(calendar, zone);
}

void calendar_use_zone(struct calendar *calendar, const char *zone)
{
	snprintf(zone_variable + strlen("TZ="), sizeof(system_zone), "%s",
		 *zone ? zone : system_zone);
	tzset();
	calendar->due = 0;
}

long calendar_offset(time_t time)
{
	return localtime_r(&time, &(struct tm){ 0 })->tm_gmtoff;
}

int calendar_minute(time_t now)
{
	long offset = calendar_offset(now);
	time_t then = now;

	if (calendar_offset(now - HOUR) > offset) {
		while (calendar_offset(then) == offset)
			then -= 60;
	}
	return (int)((then + calendar_offset(then)) / 60);
}

/* A clock chip with no battery starts in 1970. The system's clock starts where it last stopped. */
static bool clock_chip_agrees(time_t now)
{
	FILE *file = fopen("/sys/class/rtc/rtc0/since_epoch", "re");
	char text[32] = "";
	bool read = file && fgets(text, sizeof(text), file);

	if (file)
		fclose(file);
	return read && llabs(strtoll(text, NULL, 10) - now) < HOUR;
}

static bool has_been_set(time_t now, bool may_wait)
{
	struct timex kernel = { 0 };

	/* A PC keeps time by itself. A board with a device tree, such as a Pi, may not. */
	return access("/sys/firmware/devicetree", F_OK) < 0 ||
	       (adjtimex(&kernel) >= 0 && kernel.maxerror < UNSYNCHRONISED_US) ||
	       access("/run/systemd/timesync/synchronized", F_OK) == 0 ||
	       access(CLOCK_SET_MARKER, F_OK) == 0 || (may_wait && clock_chip_agrees(now));
}

static void describe(struct calendar *calendar, const struct tm *local)
{
	struct health *health = &calendar->health;

	*health = (struct health){ .state = DEVICE_OK, .unchecked = !calendar->set };
	if (!calendar->set)
		strcpy(health->text,
		       "it has not been set, so dates are wrong and [hours] are not kept; connect "
		       "the cabinet to a network, fit a clock with a battery, or set it in the "
		       "console");
	else if (calendar->zone_known)
		strftime(health->text, sizeof(health->text), "%F %R, in the time zone %Z (UTC%z)",
			 local);
	else
		strftime(
			health->text, sizeof(health->text),
			"%F %R UTC. There is no time zone, so [hours] are not kept, and days begin "
			"at midnight UTC; add a line such as timezone = America/Chicago to [hours]",
			local);
}

enum event_type calendar_event(const struct calendar *calendar)
{
	if (!calendar->set)
		return EVENT_CLOCK_NOT_SET;
	return calendar->zone_known ? EVENT_CLOCK : EVENT_CLOCK_NO_ZONE;
}

bool calendar_review(struct calendar *calendar, usec_t now, bool may_wait)
{
	int was = calendar->minute;
	enum event_type was_event = calendar_event(calendar);
	struct timespec wall;
	struct tm local;

	if (now < calendar->due)
		return false;
	clock_gettime(CLOCK_REALTIME, &wall);
	calendar->minute = calendar_minute(wall.tv_sec);
	calendar->set = wall.tv_sec >= CALENDAR_EARLIEST &&
			(calendar->set || has_been_set(wall.tv_sec, may_wait));
	calendar->zone_known = strcmp(localtime_r(&wall.tv_sec, &local)->tm_zone, NO_ZONE) != 0;
	calendar->due = MIN(device_next_check(now),
			    now + SECONDS(60 - wall.tv_sec % 60) - wall.tv_nsec / 1000 + MS(1));
	describe(calendar, &local);
	return calendar->minute != was || calendar_event(calendar) != was_event;
}
