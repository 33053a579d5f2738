/* For LD_PRELOAD: puts the wall clock ahead by $SECONDS_AHEAD, and leaves the others alone. */
#include <stdlib.h>
#include <sys/syscall.h>
#include <time.h>
#include <unistd.h>

static long ahead;

__attribute__((constructor)) static void read_environment(void)
{
	const char *text = getenv("SECONDS_AHEAD");

	ahead = text ? strtol(text, NULL, 10) : 0;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name): libc's are reserved */
int clock_gettime(clockid_t clock, struct timespec *time)
{
	long result = syscall(SYS_clock_gettime, clock, time);

	time->tv_sec += clock == CLOCK_REALTIME ? ahead : 0;
	return (int)result;
}
