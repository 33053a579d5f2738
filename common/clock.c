#include "common/clock.h"

static usec_t read_clock(clockid_t clock)
{
	struct timespec now;

	clock_gettime(clock, &now);
	return SECONDS(now.tv_sec) + now.tv_nsec / 1000;
}

usec_t clock_now(void)
{
	return read_clock(CLOCK_MONOTONIC);
}

usec_t clock_cpu_time(void)
{
	return read_clock(CLOCK_THREAD_CPUTIME_ID);
}

struct timespec clock_timespec(usec_t time)
{
	return (struct timespec){ .tv_sec = (time_t)(time / SECONDS(1)),
				  .tv_nsec = (long)(time % SECONDS(1) * 1000) };
}

void clock_spin(usec_t duration)
{
	usec_t end = clock_now() + duration;

	while (clock_now() <= end)
		;
}
