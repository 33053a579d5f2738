#include <signal.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>

#include "common/must.h"
#include "common/program.h"
#include "common/signals.h"

int signals_open(void)
{
	sigset_t signals;

	sigemptyset(&signals);
	sigaddset(&signals, SIGTERM);
	sigaddset(&signals, SIGINT);
	sigaddset(&signals, SIGHUP);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	signal(SIGPIPE, SIG_IGN);
	if (getenv(ENDS_WITH_PARENT))
		prctl(PR_SET_PDEATHSIG, SIGTERM);
	return must(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), "signalfd");
}
