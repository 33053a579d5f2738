#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/timex.h>
#include <time.h>
#include <unistd.h>

#include "daemon/calendar.h"

#define HOUR 3600
/* The start of 2026: no clock that has been set shows less. */
#define EARLIEST 1767225600
/* The kernel's estimate of its own error, when nothing has ever set it or for nine hours. */
#define UNSYNCHRONISED_US 16000000

/* Part of the environment from the start, since setenv() is not safe once there are threads. */
static char zone_variable[128] = "TZ=";
static char system_zone[sizeof(zone_variable) - sizeof("TZ=")] = ":/etc/localtime";

void calendar_init(struct calendar *calendar)
{
	const char *inherited = getenv("TZ");

	if (inherited)
		snprintf(system_zone, sizeof(system_zone), "%s", inherited);
	putenv(zone_variable);
	*calendar = (struct calendar){ 0 };
}

void calendar_use_zone(struct calendar *calendar, const char *zone)
{
	snprintf(zone_variable + strlen("TZ="), sizeof(system_zone), "%s",
		 *zone ? zone : system_zone);
	tzset();
	calendar->due = 0;
}

static long offset_at(time_t time)
{
	return localtime_r(&time, &(struct tm){ 0 })->tm_gmtoff;
}

int calendar_minute(time_t now)
{
	long offset = offset_at(now);
	time_t then = now;

	if (offset_at(now - HOUR) > offset) {
		while (offset_at(then) == offset)
			then -= 60;
	}
	return (int)((then + offset_at(then)) / 60);
}

/* One with no battery starts in 1970, while the system's clock starts where it last stopped. */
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
	       (may_wait && clock_chip_agrees(now));
}

static void describe(struct calendar *calendar, time_t now)
{
	struct health *health = &calendar->health;

	*health = (struct health){ .state = DEVICE_OK, .unchecked = !calendar->set };
	if (calendar->set)
		strftime(health->text, sizeof(health->text), "set, in the time zone %Z",
			 localtime_r(&now, &(struct tm){ 0 }));
	else
		strcpy(health->text,
		       "it has not been set, so dates are wrong and [hours] are not kept; connect "
		       "the cabinet to a network, or fit a clock with a battery");
}

bool calendar_review(struct calendar *calendar, usec_t now, bool may_wait)
{
	int was = calendar->minute;
	bool was_set = calendar->set;
	struct timespec wall;

	if (now < calendar->due)
		return false;
	clock_gettime(CLOCK_REALTIME, &wall);
	calendar->minute = calendar_minute(wall.tv_sec);
	calendar->set = wall.tv_sec >= EARLIEST && (was_set || has_been_set(wall.tv_sec, may_wait));
	calendar->due = MIN(device_next_check(now),
			    now + SECONDS(60 - wall.tv_sec % 60) - wall.tv_nsec / 1000 + MS(1));
	describe(calendar, wall.tv_sec);
	return calendar->minute != was || calendar->set != was_set;
}
