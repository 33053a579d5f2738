#include <err.h>
#include <libgen.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <sysexits.h>
#include <unistd.h>

#include "tools/simonctl/spawn.h"

pid_t spawn(char **arguments, int log)
{
	char self[PATH_MAX] = "", beside[PATH_MAX + NAME_MAX];
	pid_t child = fork();

	if (child != 0) {
		close(log);
		return child;
	}
	prctl(PR_SET_PDEATHSIG, SIGTERM);
	unsetenv("NOTIFY_SOCKET");
	dup2(log, STDERR_FILENO);
	if (readlink("/proc/self/exe", self, sizeof(self) - 1) > 0) {
		snprintf(beside, sizeof(beside), "%s/%s", dirname(self), arguments[0]);
		execv(beside, arguments);
	}
	execvp(arguments[0], arguments);
	warn("cannot run %s", arguments[0]);
	_exit(EX_UNAVAILABLE);
}
