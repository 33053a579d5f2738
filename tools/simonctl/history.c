#include <inttypes.h>
#include <string.h>

#include "daemon/entropy.h"
#include "daemon/storage/file.h"
#include "daemon/text.h"
#include "tools/simonctl/history.h"

/* Writes the days in that form, or with NULL a backup. */
static int write_out(struct client *client, const enum days_form *form)
{
	json_t *reply = client_ask(client, "records");
	char problem[PROBLEM_SIZE];
	struct day_reader *days = days_open(reply, problem);
	int status = days ? EX_OK : EXIT_FAILURE;

	if (!reply)
		errx(EX_UNAVAILABLE, "simond has stopped answering; see systemctl status simond");
	if (*problem)
		warnx("%s", problem);
	if (days && ((form ? days_write(days, *form, stdout)
			   : backup_write(stdout, json_object_get(reply, "records"), days)) < 0 ||
		     fflush(stdout) != 0 || ferror(stdout))) {
		warn("the output is not whole");
		status = EX_IOERR;
	}
	day_reader_close(days);
	json_decref(reply);
	return status;
}

int history_days(struct client *client, enum days_form form)
{
	return write_out(client, &form);
}

int history_backup(struct client *client)
{
	return write_out(client, NULL);
}

int history_restore(struct client *client, const char *path)
{
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC), status = EX_OK;
	int64_t id = entropy_id();
	char name[PATH_MAX];
	json_t *reply;

	snprintf(name, sizeof(name), "%s", path);
	text_sanitize(name);
	if (fd < 0)
		err(EX_DATAERR, "name a backup that you may read; cannot open %s", name);
	reply = client_restore(client, fd, id);
	if (flag_of(reply, "ok")) {
		puts("restored");
	} else if (!reply || text_is(reply, "error", "unfinished")) {
		warnx("%s; to learn the result, run: simonctl restored %" PRId64,
		      reply ? "the restore has not finished yet"
			    : "simond stopped answering during the restore",
		      id);
		status = EX_TEMPFAIL;
	} else {
		warnx("%s was not restored, and nothing is changed: %s", name,
		      text_of(reply, "message"));
		status = text_is(reply, "error", "bad backup") ? EX_DATAERR : EXIT_FAILURE;
	}
	json_decref(reply);
	return file_close(fd, status);
}
