/* simon-desk: one round of the boot partition's files. A timer runs it. */
#include <err.h>
#include <getopt.h>
#include <stdlib.h>
#include <string.h>
#include <sysexits.h>
#include <unistd.h>

#include "board/runtime/must.h"
#include "daemon/control/request.h"
#include "daemon/storage/file.h"
#include "tools/client/backup.h"
#include "tools/client/client.h"
#include "tools/client/days.h"
#include "tools/desk/boot.h"
#include "tools/desk/report.h"

#define STATUS "simon-status.txt"
#define DAYS "simon-days.csv"
#define BACKUP "simon-backup.json"
#define OTHER_BACKUP "simon-backup-old.json"
#define RESTORED "simon-restored.json"

struct desk {
	struct boot boot;
	const char *socket;
	FILE *notes; /* for the status file */
};

static json_t *ask(const struct desk *desk, const char *request)
{
	static struct client client;
	json_t *reply = client_open(&client, desk->socket) ? client_ask(&client, request) : NULL;

	client_close(&client);
	return reply;
}

/* Takes over `text`, and saves it with the line ends of Windows. */
static void write_text(struct desk *desk, const char *name, char *text)
{
	char *converted;
	size_t size;
	FILE *out = must_stream(&converted, &size);

	for (const char *at = text; *at; at++) {
		if (*at == '\n')
			fputc('\r', out);
		if (*at != '\r')
			fputc(*at, out);
	}
	fclose(out);
	boot_write(&desk->boot, name, converted);
	free(converted);
	free(text);
}

static json_t *read_backup(const struct desk *desk, const char *name, char problem[PROBLEM_SIZE])
{
	char path[PATH_MAX];

	snprintf(path, sizeof(path), "%s/%s", desk->boot.path, name);
	return backup_read(path, problem);
}

/* Windows hides a name's ending, so an owner who types one gets it twice. */
static const char *find_restore(const struct desk *desk)
{
	static const char *const names[] = { "simon-restore.json", "simon-restore.json.json",
					     "simon-restore.json.txt" };

	for (int i = 0; i < LENGTH(names); i++) {
		if (faccessat(desk->boot.folder, names[i], F_OK, 0) == 0)
			return names[i];
	}
	return NULL;
}

static void restore(struct desk *desk, const char *name)
{
	char problem[PROBLEM_SIZE] = "";
	json_t *reply = ask(desk, "records"), *backup = read_backup(desk, name, problem);

	if (backup && !reply)
		strcpy(problem, "the cabinet is not running; it will be tried again when it is");
	if (backup && reply && backup_restore(reply, backup, problem)) {
		fprintf(desk->notes, "%s has been restored, and is now called " RESTORED ".\n",
			name);
		if (boot_rename(&desk->boot, name, RESTORED))
			backup_forget_restore(reply);
	} else {
		fprintf(desk->notes, "NOT RESTORED, and nothing is changed: %s\n", problem);
	}
	json_decref(backup);
	json_decref(reply);
}

static bool set_backup_aside(struct desk *desk)
{
	char name[NAME_MAX] = OTHER_BACKUP;

	for (int number = 2; faccessat(desk->boot.folder, name, F_OK, 0) == 0; number++)
		snprintf(name, sizeof(name), "simon-backup-old-%d.json", number);
	return boot_rename(&desk->boot, BACKUP, name);
}

/* What is there may be all that is left of other records. */
static bool may_replace_backup(struct desk *desk, const json_t *backup)
{
	json_t *old = read_backup(desk, BACKUP, (char[PROBLEM_SIZE]){ 0 });
	bool absent = faccessat(desk->boot.folder, BACKUP, F_OK, 0) < 0;
	bool covered = absent || (old && backup_covers(backup, old));

	json_decref(old);
	return covered || set_backup_aside(desk);
}

static void write_records(struct desk *desk, const json_t *reply)
{
	char problem[PROBLEM_SIZE], *text;
	json_t *backup = backup_make(reply, problem), *rows;
	size_t size;
	FILE *out;

	if (*problem)
		fprintf(desk->notes, "%s%s\n", backup ? "" : "No new backup: ", problem);
	if (!backup)
		return;
	rows = days_rows(backup);
	out = must_stream(&text, &size);
	days_write_csv(rows, out);
	fclose(out);
	write_text(desk, DAYS, text);
	if (may_replace_backup(desk, backup) && (text = json_dumps(backup, JSON_INDENT(1))))
		write_text(desk, BACKUP, text);
	if (faccessat(desk->boot.folder, OTHER_BACKUP, F_OK, 0) == 0)
		fputs(OTHER_BACKUP " may hold records that this cabinet lacks, as may any later "
				   "one with a number. To take one up, rename it to "
				   "simon-restore.json; otherwise delete it.\n",
		      desk->notes);
	json_decref(rows);
	json_decref(backup);
}

static void make_round(struct desk *desk, const char *config)
{
	char *notes, *text;
	json_t *reply;
	size_t size;
	FILE *out;

	desk->notes = must_stream(&notes, &size);
	if (find_restore(desk))
		restore(desk, find_restore(desk));
	reply = ask(desk, "records");
	if (reply)
		write_records(desk, reply);
	json_decref(reply);
	fclose(desk->notes);

	reply = ask(desk, "status");
	out = must_stream(&text, &size);
	report_write(&(struct report){ reply, config, desk->boot.folder, notes }, out);
	fclose(out);
	write_text(desk, STATUS, text);
	json_decref(reply);
	free(notes);
}

static int usage(FILE *out, int status)
{
	fputs("Usage: simon-desk [--boot DIR] [--config FILE] [--socket PATH]\n", out);
	return status;
}

int main(int argc, char **argv)
{
	static const struct option known[] = {
		{ "boot", required_argument, NULL, 'b' },
		{ "config", required_argument, NULL, 'c' },
		{ "socket", required_argument, NULL, 's' },
		{ "help", no_argument, NULL, 'h' },
		{ 0 },
	};
	const char *boot = "/boot/firmware", *config = NULL;
	struct desk desk = { .socket = DEFAULT_SOCKET };
	int option;

	while ((option = getopt_long(argc, argv, "h", known, NULL)) >= 0) {
		if (option == 'b')
			boot = optarg;
		else if (option == 'c')
			config = optarg;
		else if (option == 's')
			desk.socket = optarg;
		else
			return option == 'h' ? usage(stdout, EX_OK) : usage(stderr, EX_USAGE);
	}
	if (optind < argc)
		return usage(stderr, EX_USAGE);
	if (!boot_open(&desk.boot, boot))
		err(EX_CANTCREAT, "cannot open %s; name the boot partition with --boot", boot);
	make_round(&desk, config);
	return boot_close(&desk.boot) ? EX_OK : EX_IOERR;
}
