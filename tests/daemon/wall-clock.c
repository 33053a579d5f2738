/*
 * For LD_PRELOAD: puts the wall clock ahead by $SECONDS_AHEAD, and leaves the others alone. With
 * $CLOCK_CHIP, the machine seems to be a Pi with no network, whose clock chip reads as that file.
 */
#include <dlfcn.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/timex.h>
#include <time.h>
#include <unistd.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): libc's are reserved */
static const char *chip;
static long ahead;

__attribute__((constructor)) static void read_environment(void)
{
	const char *text = getenv("SECONDS_AHEAD");

	ahead = text ? strtol(text, NULL, 10) : 0;
	chip = getenv("CLOCK_CHIP");
}

int clock_gettime(clockid_t clock, struct timespec *time)
{
	long result = syscall(SYS_clock_gettime, clock, time);

	time->tv_sec += clock == CLOCK_REALTIME ? ahead : 0;
	return (int)result;
}

int access(const char *path, int mode)
{
	if (chip && strcmp(path, "/sys/firmware/devicetree") == 0)
		return 0;
	return chip && strstr(path, "/timesync/") ? -1 : faccessat(AT_FDCWD, path, mode, 0);
}

int adjtimex(struct timex *state)
{
	return chip ? -1 : clock_adjtime(CLOCK_REALTIME, state);
}

FILE *fopen(const char *path, const char *mode)
{
	FILE *(*real)(const char *, const char *) = dlsym(RTLD_NEXT, "fopen64");

	return real(chip && strstr(path, "/since_epoch") ? chip : path, mode);
}
/* NOLINTEND(readability-inconsistent-declaration-parameter-name) */
