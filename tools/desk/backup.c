#include "common/file.h"
#include "common/must.h"
#include "protocol/message.h"
#include "records/ledger.h"
#include "tools/desk/desk.h"
#include "tools/shared/days.h"
#include "tools/shared/periods.h"

#define DAYS "simon-days.csv"
#define PERIODS "simon-periods.csv"
#define BACKUP "simon-backup.json"
#define OLD_BACKUP "simon-backup-old"

static bool has_day(void *history, const struct day *day)
{
	return reader_has(history, day);
}

/* Returns whether the cabinet has all that the last backup has. */
static bool covers_backup(const struct desk *desk, struct holdings *holdings)
{
	static struct backup old;
	int fd = openat(desk->boot.folder, BACKUP, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	json_t *ledger = ledger_open(json_object_get(holdings->kept, "ledger"), &holdings->records);
	bool covers =
		backup_read(fd, &old, has_day, &holdings->history, (char[PROBLEM_SIZE]){ 0 }) &&
		ledger_covers(ledger, old.ledger);

	backup_free(&old);
	json_decref(ledger);
	return file_close(fd, covers);
}

static int write_bytes(FILE *out, void *text)
{
	return fputs(text, out) < 0 ? -1 : 0;
}

static void write_report(struct desk *desk, const char *name, const char *text)
{
	if (!boot_write(&desk->boot, name, write_bytes, (char *)text))
		desk_note(desk, "report not written", name, NULL);
}

static void write_periods(struct desk *desk, const struct holdings *holdings)
{
	size_t size;
	char *text;
	FILE *out = must_stream(&text, &size);

	periods_write(holdings, table_csv_form(holdings->reply), out);
	fclose(out);
	write_report(desk, PERIODS, text);
	free(text);
}

static void write_files(struct desk *desk, const char *backup, const char *days, bool covers)
{
	struct boot *boot = &desk->boot;
	/* The last backup may be all that is left of other records. */
	bool may_replace =
		covers || boot_set_aside(boot, BACKUP, OLD_BACKUP, (char[PATH_MAX]){ 0 });

	if (!may_replace || !boot_write(boot, BACKUP, write_bytes, (char *)backup))
		desk_note(desk, "backup not written", NULL, NULL);
	write_report(desk, DAYS, days);
}

/* The files are made in memory, so that a slow card does not keep the history open. */
static void write_history(struct desk *desk, struct holdings *holdings)
{
	bool covers = !boot_has(&desk->boot, BACKUP) || covers_backup(desk, holdings);
	char *backup, *days;
	size_t size;
	FILE *out = must_stream(&backup, &size);

	holdings_back_up(holdings, out);
	fclose(out);
	out = must_stream(&days, &size);
	days_write(holdings, ALL_DAYS, table_csv_form(holdings->reply), out);
	fclose(out);
	if (holdings_release(holdings))
		write_files(desk, backup, days, covers);
	free(days);
	free(backup);
}

void desk_back_up(struct desk *desk)
{
	static struct holdings holdings;

	if (holdings_open(&holdings, desk->socket, true))
		write_history(desk, &holdings);
	if (!holdings_release(&holdings))
		desk_note(desk, "no backup", NULL, holdings.problem);
	if (flag_of(holdings.reply, "ok"))
		write_periods(desk, &holdings);
	if (boot_has(&desk->boot, OLD_BACKUP ".json"))
		desk_note(desk, "old backup", OLD_BACKUP ".json", NULL);
	holdings_close(&holdings);
}
