#include <inttypes.h>
#include <string.h>

#include "common/entropy.h"
#include "common/file.h"
#include "common/must.h"
#include "common/text.h"
#include "tools/shared/periods.h"
#include "tools/simonctl/history.h"

static struct holdings holdings;

static int fail(void)
{
	warnx("%s", holdings.problem);
	holdings_close(&holdings);
	return holdings.reply ? EXIT_FAILURE : EX_UNAVAILABLE;
}

static void warn_of_gaps(enum report report, enum table_form form)
{
	struct survey survey = reader_survey(&holdings.history);
	int64_t missing = holdings.records.counts.meters.coins - survey.coins;

	if (survey.damaged_lines)
		warnx("%" PRId64 " damaged lines of " OLD_HISTORY_FILE
		      " were left out at the upgrade",
		      survey.damaged_lines);
	if (report == REPORT_DAYS && form == TABLE_PLAIN && missing > 0)
		warnx("the books have %" PRId64 " more coins, from days that the history lacks",
		      missing);
}

/* The report is made in memory, because a slow reader of the output must not hold up simond. */
int history_report(const char *socket, enum report report, enum table_form form)
{
	int status = EX_OK;
	size_t size;
	char *text;
	FILE *out;

	if (!holdings_open(&holdings, socket, report != REPORT_PERIODS))
		return fail();
	form = form == TABLE_COMMAS ? table_csv_form(holdings.reply) : form;
	out = must_stream(&text, &size);
	if (report == REPORT_PERIODS)
		periods_write(&holdings, form, out);
	else if (report == REPORT_DAYS)
		days_write(&holdings, ALL_DAYS, form, out);
	else
		holdings_back_up(&holdings, out);
	fclose(out);
	warn_of_gaps(report, form);
	if (!holdings_release(&holdings)) {
		free(text);
		return fail();
	}
	if (fwrite(text, 1, size, stdout) != size || fflush(stdout) != 0) {
		warn("the output is not whole");
		status = EX_IOERR;
	}
	free(text);
	holdings_close(&holdings);
	return status;
}

static void say_undone(const json_t *last)
{
	char words[1024];

	snprintf(words, sizeof(words), "undone: the restore of a backup%s%s%s%s",
		 *text_of(last, "name") ? " of " : "", text_of(last, "name"),
		 *text_of(last, "date") ? " from " : "", text_of(last, "date"));
	puts(text_sanitize(words));
}

int history_undo_restore(struct client *client, const char *socket)
{
	json_t *last, *reply;
	int status = EX_OK;
	int64_t id;

	if (!holdings_open(&holdings, socket, false))
		return fail();
	last = holdings_last_restore(&holdings);
	holdings_close(&holdings);
	if (!last)
		errx(EXIT_FAILURE, "there is no restore to undo");
	id = json_integer_value(json_object_get(last, "id"));
	reply = client_undo_restore(client, id);
	if (flag_of(reply, "ok")) {
		say_undone(last);
	} else if (!reply || text_is(reply, "error", "unfinished")) {
		warnx("it is not known yet whether the restore is undone; to learn that, run: "
		      "simonctl undone %" PRId64,
		      id);
		status = EX_TEMPFAIL;
	} else {
		warnx("nothing is changed: %s", text_of(reply, "message"));
		status = EXIT_FAILURE;
	}
	json_decref(reply);
	json_decref(last);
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
