#include <err.h>
#include <stdlib.h>
#include <sysexits.h>

#include "core/base.h"
#include "tools/client/backup.h"
#include "tools/client/days.h"
#include "tools/simonctl/history.h"

static json_t *make_backup(const json_t *reply)
{
	char problem[PROBLEM_SIZE];
	json_t *backup = backup_make(reply, problem);

	if (*problem)
		warnx("%s", problem);
	return backup;
}

static int flushed(void)
{
	if (fflush(stdout) == 0 && !ferror(stdout))
		return EX_OK;
	warn("the output is not whole");
	return EX_IOERR;
}

int history_days(const json_t *reply, enum days_form form)
{
	json_t *backup = make_backup(reply), *rows;

	if (!backup)
		return EXIT_FAILURE;
	rows = days_rows(backup);
	if (form == DAYS_JSON) {
		json_t *message = json_pack("{sb sO}", "ok", true, "days", rows);

		json_dumpf(message, stdout, JSON_COMPACT | JSON_REAL_PRECISION(6));
		putchar('\n');
		json_decref(message);
	} else {
		(form == DAYS_CSV ? days_write_csv : days_write_table)(rows, stdout);
	}
	json_decref(rows);
	json_decref(backup);
	return flushed();
}

int history_backup(const json_t *reply)
{
	json_t *backup = make_backup(reply);

	if (!backup)
		return EXIT_FAILURE;
	json_dumpf(backup, stdout, JSON_INDENT(1));
	putchar('\n');
	json_decref(backup);
	return flushed();
}

int history_restore(const json_t *reply, const char *path)
{
	char problem[PROBLEM_SIZE];
	json_t *backup = backup_read(path, problem);
	bool restored;

	if (!backup) {
		warnx("%s", problem);
		return EX_DATAERR;
	}
	backup_forget_restore(reply);
	restored = backup_restore(reply, backup, problem);
	backup_forget_restore(reply);
	json_decref(backup);
	if (!restored) {
		warnx("%s", problem);
		return EXIT_FAILURE;
	}
	puts("restored");
	return EX_OK;
}
