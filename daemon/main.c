#include <getopt.h>
#include <sysexits.h>

#include "common/log.h"
#include "config/file.h"
#include "daemon/daemon.h"
#include "daemon/safe.h"
#include "daemon/setup/phone.h"
#include "daemon/setup/setup.h"
#include "protocol/request.h"

#define DEFAULT_STATE "/var/lib/simond"

static const char usage[] =
	"Usage: simond [--config FILE] [--socket PATH] [--state DIR] [--virtual] [--verbose]\n"
	"       simond --check  [--config FILE]\n"
	"       simond --wiring [--config FILE]\n"
	"       simond --setup  [--config FILE]\n"
	"       simond --safe   [--socket PATH]\n"
	"       simond --which\n"
	"\n"
	"  --config FILE  use FILE, not simon.ini in /boot/firmware, /boot or /etc\n"
	"  --socket PATH  the control socket (" DEFAULT_SOCKET ")\n"
	"  --state DIR    records and the last good config (" DEFAULT_STATE ")\n"
	"  --virtual      open no GPIO and no display\n"
	"  --verbose      log every event\n"
	"  --check        check the config, and print every setting in force\n"
	"  --wiring       draw the header, with what is wired to each pin\n"
	"  --setup        find how the cabinet is wired, and write its config\n"
	"  --safe         make the last run's outputs inactive\n"
	"  --which        print the path of the config, or fail if there is none\n"
	"  --version      print the version\n";

enum task {
	TASK_RUN,
	TASK_CHECK,
	TASK_WIRING,
	TASK_SETUP,
	TASK_INTERVIEW,
	TASK_SAFE,
	TASK_WHICH,
	TASK_HELP,
	TASK_VERSION,
	TASK_USAGE_ERROR,
};

static enum task parse_options(int argc, char **argv, struct options *options)
{
	static const struct option known[] = {
		{ "config", required_argument, NULL, 'c' },
		{ "socket", required_argument, NULL, 's' },
		{ "state", required_argument, NULL, 'd' },
		{ "virtual", no_argument, NULL, 'n' },
		{ "verbose", no_argument, NULL, 'v' },
		{ "check", no_argument, NULL, TASK_CHECK },
		{ "wiring", no_argument, NULL, TASK_WIRING },
		{ "setup", no_argument, NULL, TASK_SETUP },
		{ "interview", required_argument, NULL, TASK_INTERVIEW },
		{ "safe", no_argument, NULL, TASK_SAFE },
		{ "which", no_argument, NULL, TASK_WHICH },
		{ "help", no_argument, NULL, TASK_HELP },
		{ "version", no_argument, NULL, TASK_VERSION },
		{ 0 },
	};
	enum task task = TASK_RUN;
	int option;

	while ((option = getopt_long(argc, argv, "h", known, NULL)) >= 0) {
		if (option == 'c')
			options->config = optarg;
		else if (option == 's')
			options->socket = optarg;
		else if (option == 'd')
			options->state = optarg;
		else if (option == 'n')
			options->virtual = true;
		else if (option == 'v')
			options->verbose = true;
		else if (option == 'h')
			return TASK_HELP;
		else if (option == '?' || task != TASK_RUN)
			return TASK_USAGE_ERROR;
		else
			task = (enum task)option;
		if (option == TASK_INTERVIEW)
			options->interview = optarg;
	}
	return optind == argc ? task : TASK_USAGE_ERROR;
}

static int inspect(const struct options *options, void (*print)(const struct config *, FILE *))
{
	struct reading reading;

	config_inspect(&reading, options->config, stderr);
	if (reading.result == CONFIG_BAD)
		return EX_CONFIG;
	if (reading.result == CONFIG_ABSENT)
		log_line(LOG_INFO, "config: there is no file; these are the defaults");
	print(&reading.config, stdout);
	return fflush(stdout) == 0 ? EX_OK : EX_IOERR;
}

int main(int argc, char **argv)
{
	struct options options = { .socket = DEFAULT_SOCKET, .state = DEFAULT_STATE };

	switch (parse_options(argc, argv, &options)) {
	case TASK_RUN:
		return daemon_run(&options);
	case TASK_SETUP:
		return setup_run(options.config ? options.config : config_place());
	case TASK_INTERVIEW:
		return phone_run(options.interview,
				 options.config ? options.config : config_place(), options.virtual);
	case TASK_SAFE:
		safe_run(options.socket);
		return EX_OK;
	case TASK_CHECK:
		return inspect(&options, config_print);
	case TASK_WIRING:
		return inspect(&options, config_print_wiring);
	case TASK_WHICH:
		return config_find() && puts(config_find()) >= 0 ? EX_OK : EX_NOINPUT;
	case TASK_HELP:
		fputs(usage, stdout);
		return EX_OK;
	case TASK_VERSION:
		puts("simond " VERSION);
		return EX_OK;
	case TASK_USAGE_ERROR:
		break;
	}
	fputs(usage, stderr);
	return EX_USAGE;
}
