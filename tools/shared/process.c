#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <sysexits.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/signals.h"
#include "protocol/request.h"
#include "tools/shared/process.h"

static void usage(FILE *out, int status)
{
	fprintf(out, "Usage: %s [--config FILE] [--socket PATH]\n", program_invocation_short_name);
	exit(status);
}

void process_init(struct process *process, int argc, char **argv)
{
	static const struct option known[] = {
		{ "config", required_argument, NULL, 'c' },
		{ "socket", required_argument, NULL, 's' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	int option;

	*process = (struct process){ .socket = DEFAULT_SOCKET };
	while ((option = getopt_long(argc, argv, "h", known, NULL)) >= 0) {
		if (option == 'c')
			process->config = optarg;
		else if (option == 's')
			process->socket = optarg;
		else
			usage(option == 'h' ? stdout : stderr, option == 'h' ? EX_OK : EX_USAGE);
	}
	if (optind < argc)
		usage(stderr, EX_USAGE);
	process->signals = signals_open();
	config_load(&process->reading, process->config, NULL);
}

void process_take_signal(struct process *process)
{
	struct signalfd_siginfo signal;

	while (read(process->signals, &signal, sizeof(signal)) > 0) {
		process->must_reload |= signal.ssi_signo == SIGHUP;
		process->stopping |= signal.ssi_signo != SIGHUP;
	}
}

void process_hear(struct process *process, const struct channel *channel, const json_t *event)
{
	/* While the channel was down, simond may have restarted or reloaded. */
	process->must_reload |= !channel->up || text_is(event, "event", "config");
}

const struct config *process_reload(struct process *process)
{
	if (!process->must_reload)
		return NULL;
	process->must_reload = false;
	config_load(&process->reading, process->config, NULL);
	/* simond refuses a blank file, unless its settings are the defaults already. */
	if (process->reading.result != CONFIG_GOOD || process->reading.is_blank)
		return NULL;
	return &process->reading.config;
}

int process_timeout(usec_t deadline)
{
	usec_t left = deadline - clock_now();

	return (int)MIN(MAX(left / MS(1) + (left > 0), 0), INT_MAX);
}
