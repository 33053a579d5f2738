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
#include "tools/shared/service.h"

static void usage(FILE *out, int status)
{
	fprintf(out, "Usage: %s [--config FILE] [--socket PATH]\n", program_invocation_short_name);
	exit(status);
}

void service_init(struct service *service, int argc, char **argv)
{
	static const struct option known[] = {
		{ "config", required_argument, NULL, 'c' },
		{ "socket", required_argument, NULL, 's' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	int option;

	*service = (struct service){ .socket = DEFAULT_SOCKET };
	while ((option = getopt_long(argc, argv, "h", known, NULL)) >= 0) {
		if (option == 'c')
			service->config = optarg;
		else if (option == 's')
			service->socket = optarg;
		else
			usage(option == 'h' ? stdout : stderr, option == 'h' ? EX_OK : EX_USAGE);
	}
	if (optind < argc)
		usage(stderr, EX_USAGE);
	service->signals = signals_open();
	config_load(&service->reading, service->config, NULL);
}

void service_take_signal(struct service *service)
{
	struct signalfd_siginfo signal;

	while (read(service->signals, &signal, sizeof(signal)) > 0) {
		service->must_reload |= signal.ssi_signo == SIGHUP;
		service->stopping |= signal.ssi_signo != SIGHUP;
	}
}

void service_hear(struct service *service, const struct link *link, const json_t *event)
{
	/* While the link was down, simond may have restarted or reloaded. */
	service->must_reload |= !link->up || text_is(event, "event", "config");
}

const struct config *service_reload(struct service *service)
{
	if (!service->must_reload)
		return NULL;
	service->must_reload = false;
	config_load(&service->reading, service->config, NULL);
	/* simond refuses a blank file, unless its settings are the defaults already. */
	if (service->reading.result != CONFIG_GOOD || service->reading.is_blank)
		return NULL;
	return &service->reading.config;
}

int service_timeout(usec_t deadline)
{
	usec_t left = deadline - clock_now();

	return (int)MIN(MAX(left / MS(1) + (left > 0), 0), INT_MAX);
}
