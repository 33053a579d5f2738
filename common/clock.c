#include "common/clock.h"

usec_t clock_now(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return SECONDS(now.tv_sec) + now.tv_nsec / 1000;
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
