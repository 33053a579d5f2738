#include "records/backup-writer.h"
#include "records/backup.h"

struct writing {
	FILE *out;
	bool has_days;
};

static bool write_day(void *context, const struct day *day)
{
	struct writing *writing = context;

	fputs(writing->has_days ? ",\n" : "\n", writing->out);
	day_print(writing->out, day);
	writing->has_days = true;
	return true;
}

bool backup_write(FILE *out, const json_t *head, struct reader *days)
{
	bool whole;

	fprintf(out, "{\"format\": \"" BACKUP_FORMAT "\", \"version\": %d, ", BACKUP_VERSION);
	json_dumpf(head, out, JSON_ENSURE_ASCII | JSON_EMBED);
	fputs(",\n\"days\": [", out);
	whole = reader_sum(days, ALL_DATES, UNIT_PART, write_day, &(struct writing){ out });
	fputs("\n]}\n", out);
	return whole;
}
