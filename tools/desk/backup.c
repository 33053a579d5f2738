#include "common/file.h"
#include "records/records.h"
#include "tools/desk/desk.h"
#include "tools/shared/days.h"
#include "tools/shared/periods.h"

#define DAYS "simon-days.csv"
#define PERIODS "simon-periods.csv"
#define BACKUP "simon-backup.json"
#define OLD_BACKUP "simon-backup-old"

/* What the cabinet holds now. */
struct holdings {
	const json_t *reply, *records; /* simond's reply to `records`, and the records in it */
	struct day_reader *days;
};

static int write_days(FILE *out, void *context)
{
	const struct holdings *holdings = context;

	return days_write(holdings->days, table_csv_form(holdings->reply), out);
}

static int write_periods(FILE *out, void *context)
{
	const struct holdings *holdings = context;

	return periods_write(holdings->reply, table_csv_form(holdings->reply), out) ? 0 : -1;
}

static int write_backup(FILE *out, void *context)
{
	const struct holdings *holdings = context;

	return backup_write(out, holdings->records, holdings->days);
}

static bool has_day(void *days, const struct day *day)
{
	return day_reader_has(days, day);
}

/* Returns whether the cabinet has all that the last backup has. */
static bool covers_backup(const struct desk *desk, const struct holdings *holdings)
{
	int fd = openat(desk->boot.folder, BACKUP, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	struct records old, now;
	bool covers = backup_read(fd, &old, has_day, holdings->days, (char[PROBLEM_SIZE]){ 0 }) &&
		      records_from_json(holdings->records, &now) == RECORDS_READY &&
		      records_descend(&now, &old);

	return file_close(fd, covers);
}

static void write_report(struct desk *desk, const char *name, boot_writer *writer,
			 struct holdings *holdings)
{
	if (!boot_write(&desk->boot, name, writer, holdings))
		desk_note(desk, "report not written", name, NULL);
}

static void write_files(struct desk *desk, struct holdings *holdings)
{
	struct boot *boot = &desk->boot;
	/* The last backup may be all that is left of other records. */
	bool may_replace = !boot_has(boot, BACKUP) || covers_backup(desk, holdings) ||
			   boot_set_aside(boot, BACKUP, OLD_BACKUP, (char[PATH_MAX]){ 0 });

	if (!may_replace || !boot_write(boot, BACKUP, write_backup, holdings))
		desk_note(desk, "backup not written", NULL, NULL);
	write_report(desk, DAYS, write_days, holdings);
}

void desk_back_up(struct desk *desk)
{
	json_t *reply = desk_ask(desk, "records");
	char problem[PROBLEM_SIZE];
	struct holdings holdings = { reply, json_object_get(reply, "records"),
				     days_open(reply, problem) };

	if (*problem)
		desk_note(desk, holdings.days ? "history damaged" : "no backup", NULL, problem);
	if (holdings.days)
		write_files(desk, &holdings);
	if (holdings.records)
		write_report(desk, PERIODS, write_periods, &holdings);
	if (boot_has(&desk->boot, OLD_BACKUP ".json"))
		desk_note(desk, "old backup", OLD_BACKUP ".json", NULL);
	day_reader_close(holdings.days);
	json_decref(reply);
}
