#include <errno.h>
#include <getopt.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sysexits.h>

#include "board/runtime/clock.h"
#include "board/runtime/signals.h"
#include "daemon/control/request.h"
#include "tools/client/service.h"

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
}

int service_timeout(usec_t deadline)
{
	usec_t left = deadline - clock_now();

	return (int)MIN(MAX(left / MS(1) + (left > 0), 0), INT_MAX);
}
