/* simon-desk: brings the boot partition's files up to date once. A timer runs it. */
#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <sysexits.h>

#include "common/file.h"
#include "common/hash.h"
#include "protocol/request.h"
#include "tools/desk/desk.h"
#include "tools/desk/report.h"
#include "tools/shared/notes.h"

#define STATUS_FILE "simon-status.txt"

static void update_records(struct desk *desk)
{
	desk->notes = json_array();
	desk_restore(desk);
	desk_back_up(desk);
	notes_write(desk->notes_folder, "records", desk->notes);
}

/* Returns a hash of the status file as it is on the card, together with `gist`. */
static json_t *describe_saved(const struct desk *desk, uint64_t gist)
{
	size_t size;
	char *saved = file_read(desk->boot.folder, STATUS_FILE, FILE_LIMIT, &size);
	uint64_t hash = hash_add(gist, saved, saved ? size : 0);

	free(saved);
	return json_pack("[{sI}]", "hash", (json_int_t)(hash >> 12));
}

/* To spare the card, a new time of day alone is saved only once after each power-on. */
static void update_status_file(struct desk *desk, const char *config)
{
	json_t *status = desk_ask(desk, "status");
	struct report report = report_make(&(struct report_sources){
		.status = flag_of(status, "ok") ? status : NULL,
		.no_daemon = desk->no_daemon,
		.config = config,
		.boot = desk->boot.folder,
		.notes_folder = desk->notes_folder,
		.records = desk->notes,
	});
	json_t *noted = notes_read(desk->notes_folder, "status");
	json_t *saved = describe_saved(desk, report.gist);

	if (!json_equal(noted, saved) && boot_write_text(&desk->boot, STATUS_FILE, report.text)) {
		json_decref(saved);
		saved = describe_saved(desk, report.gist);
		notes_write(desk->notes_folder, "status", saved);
	}
	json_decref(saved);
	json_decref(noted);
	json_decref(status);
	free(report.text);
}

static int usage(FILE *out, int status)
{
	fputs("Usage: simon-desk [--boot DIR] [--config FILE] [--socket PATH] [--notes DIR]\n"
	      "                  [--status-only]\n",
	      out);
	return status;
}

int main(int argc, char **argv)
{
	static const struct option known[] = {
		{ "boot", required_argument, NULL, 'b' },
		{ "config", required_argument, NULL, 'c' },
		{ "socket", required_argument, NULL, 's' },
		{ "notes", required_argument, NULL, 'n' },
		{ "status-only", no_argument, NULL, 'o' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	const char *boot = "/boot/firmware", *config = NULL;
	struct desk desk = { .socket = DEFAULT_SOCKET, .client.fd = -1, .notes_folder = NOTES_DIR };
	bool status_only = false;
	int option;

	while ((option = getopt_long(argc, argv, "h", known, NULL)) >= 0) {
		if (option == 'b')
			boot = optarg;
		else if (option == 'c')
			config = optarg;
		else if (option == 's')
			desk.socket = optarg;
		else if (option == 'n')
			desk.notes_folder = optarg;
		else if (option == 'o')
			status_only = true;
		else
			return option == 'h' ? usage(stdout, EX_OK) : usage(stderr, EX_USAGE);
	}
	if (optind < argc)
		return usage(stderr, EX_USAGE);
	if (!boot_open(&desk.boot, boot))
		err(EX_CANTCREAT, "cannot open %s; name the boot partition with --boot", boot);
	if (status_only)
		desk.notes = notes_read(desk.notes_folder, "records");
	else
		update_records(&desk);
	update_status_file(&desk, config);
	json_decref(desk.notes);
	return boot_close(&desk.boot) ? EX_OK : EX_IOERR;
}
