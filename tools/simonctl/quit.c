#include "tools/simonctl/quit.h"
#include "core/base.h"

volatile sig_atomic_t quit_signal;

static void on_signal(int number)
{
	quit_signal = number;
}

void catch_quit_signals(void)
{
	static const int signals[] = { SIGINT, SIGTERM, SIGHUP, SIGPIPE };

	for (int i = 0; i < LENGTH(signals); i++)
		sigaction(signals[i], &(struct sigaction){ .sa_handler = on_signal }, NULL);
}
