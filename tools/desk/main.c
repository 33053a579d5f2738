/* simon-desk: brings the boot partition's files up to date once. A timer runs it. */
#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <sysexits.h>

#include "common/must.h"
#include "protocol/request.h"
#include "tools/desk/desk.h"
#include "tools/desk/report.h"
#include "tools/desk/status-file.h"

static void update_files(struct desk *desk, const char *config, bool status_only)
{
	char *notes, *text;
	json_t *status;
	size_t size;
	FILE *out;

	desk->notes = must_stream(&notes, &size);
	if (status_only) {
		status_file_copy_records(&desk->boot, desk->notes);
	} else {
		desk_restore(desk);
		desk_back_up(desk);
	}
	fclose(desk->notes);

	status = desk_ask(desk, "status");
	out = must_stream(&text, &size);
	report_write(&(struct report){ flag_of(status, "ok") ? status : NULL, desk->no_daemon,
				       config, desk->boot.folder, notes },
		     out);
	fclose(out);
	status_file_save(&desk->boot, text);
	json_decref(status);
	free(text);
	free(notes);
}

static int usage(FILE *out, int status)
{
	fputs("Usage: simon-desk [--boot DIR] [--config FILE] [--socket PATH] [--status-only]\n",
	      out);
	return status;
}

int main(int argc, char **argv)
{
	static const struct option known[] = {
		{ "boot", required_argument, NULL, 'b' },
		{ "config", required_argument, NULL, 'c' },
		{ "socket", required_argument, NULL, 's' },
		{ "status-only", no_argument, NULL, 'o' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	const char *boot = "/boot/firmware", *config = NULL;
	struct desk desk = { .socket = DEFAULT_SOCKET, .client.fd = -1 };
	bool status_only = false;
	int option;

	while ((option = getopt_long(argc, argv, "h", known, NULL)) >= 0) {
		if (option == 'b')
			boot = optarg;
		else if (option == 'c')
			config = optarg;
		else if (option == 's')
			desk.socket = optarg;
		else if (option == 'o')
			status_only = true;
		else
			return option == 'h' ? usage(stdout, EX_OK) : usage(stderr, EX_USAGE);
	}
	if (optind < argc)
		return usage(stderr, EX_USAGE);
	if (!boot_open(&desk.boot, boot))
		err(EX_CANTCREAT, "cannot open %s; name the boot partition with --boot", boot);
	update_files(&desk, config, status_only);
	return boot_close(&desk.boot) ? EX_OK : EX_IOERR;
}
