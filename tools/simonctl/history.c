#include <inttypes.h>
#include <string.h>

#include "common/entropy.h"
#include "common/file.h"
#include "common/text.h"
#include "tools/shared/periods.h"
#include "tools/simonctl/history.h"

/* Returns an exit status. */
static int write_history(const json_t *reply, enum report report, enum table_form form)
{
	char problem[PROBLEM_SIZE];
	struct day_reader *days = days_open(reply, problem);
	int result;

	if (*problem)
		warnx("%s", problem);
	if (!days)
		return EXIT_FAILURE;
	result = report == REPORT_DAYS
			 ? days_write(days, form, stdout)
			 : backup_write(stdout, json_object_get(reply, "records"), days);
	day_reader_close(days);
	return result < 0 ? EX_IOERR : EX_OK;
}

int history_report(struct client *client, enum report report, enum table_form form)
{
	json_t *reply = client_ask(client, "records");
	int status = EX_OK;

	if (!reply)
		errx(EX_UNAVAILABLE, "simond has stopped answering; see systemctl status simond");
	form = form == TABLE_COMMAS ? table_csv_form(reply) : form;
	if (report != REPORT_PERIODS) {
		status = write_history(reply, report, form);
	} else if (!periods_write(reply, form, stdout)) {
		warnx("%s", text_of(reply, "message"));
		status = EXIT_FAILURE;
	}
	if (status == EX_IOERR || fflush(stdout) != 0 || ferror(stdout)) {
		warn("the output is not whole");
		status = EX_IOERR;
	}
	json_decref(reply);
	return status;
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
