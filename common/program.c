#include <errno.h>
#include <limits.h>
#include <spawn.h>
#include <string.h>
#include <unistd.h>

#include "common/program.h"
#include "core/base.h"

pid_t program_start(char *const arguments[], char *const environment[],
		    struct child_streams streams)
{
	const int wanted[] = { streams.input, streams.output, streams.error, streams.attachment };
	posix_spawn_file_actions_t actions;
	char path[PATH_MAX] = "/";
	pid_t child;
	int error;

	if (readlink("/proc/self/exe", path, sizeof(path) - strlen(arguments[0]) - 1) < 0)
		return -1;
	strcpy(strrchr(path, '/') + 1, arguments[0]);
	posix_spawn_file_actions_init(&actions);
	for (int fd = 0; fd < LENGTH(wanted); fd++) {
		if (wanted[fd])
			posix_spawn_file_actions_adddup2(&actions, wanted[fd], fd);
	}
	error = posix_spawn(&child, path, &actions, NULL, arguments, environment);
	posix_spawn_file_actions_destroy(&actions);
	errno = error;
	return error ? -1 : child;
}
