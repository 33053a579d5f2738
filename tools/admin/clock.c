/* Sets the wall clock. timedated cannot do that while NTP is on, even with no network. */
#include <errno.h>
#include <linux/rtc.h>
#include <string.h>
#include <sys/ioctl.h>
#include <time.h>
#include <unistd.h>

#include "common/file.h"
#include "protocol/clock.h"
#include "protocol/message.h"
#include "tools/admin/operations.h"

/* The start of 2100. */
#define LATEST INT64_C(4102444800)

/* Returns "written", "none" or "failed". */
static const char *write_chip(time_t now)
{
	int fd = open("/dev/rtc0", O_RDONLY | O_CLOEXEC);
	struct tm utc;

	if (fd < 0)
		return errno == ENOENT ? "none" : "failed";
	gmtime_r(&now, &utc);
	return file_close(fd, ioctl(fd, RTC_SET_TIME,
				    &(struct rtc_time){ utc.tm_sec, utc.tm_min, utc.tm_hour,
							utc.tm_mday, utc.tm_mon, utc.tm_year,
							utc.tm_wday, utc.tm_yday })) < 0
		       ? "failed"
		       : "written";
}

json_t *time_set(struct order *order)
{
	json_int_t seconds = json_integer_value(json_object_get(order->fields, "time"));

	if (seconds < CALENDAR_EARLIEST || seconds >= LATEST || (time_t)seconds != seconds)
		return make_refusal("usage",
				    "that date cannot be right; correct the phone's clock");
	if (order->scratch)
		return make_refusal("ignored", "a trial cabinet uses this computer's clock");
	if (clock_settime(CLOCK_REALTIME, &(struct timespec){ (time_t)seconds }) < 0 ||
	    file_replace(AT_FDCWD, CLOCK_SET_MARKER, "") < 0)
		return refusal_of("unavailable", "cannot set the clock: %s; switch off and on",
				  strerror(errno));
	return json_pack("{sb ss}", "ok", true, "chip", write_chip((time_t)seconds));
}
