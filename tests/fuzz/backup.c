/* A backup that is accepted can be restored and undone, and leaves records that load again. */
#include <assert.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/must.h"
#include "records/ledger.h"
#include "records/records.h"
#include "records/restoring.h"
#include "tests/fuzz/fuzz.h"

static bool accept_day(void *context, const struct day *day)
{
	return true;
}

static void check_restore(const struct backup *backup)
{
	static const struct records fresh = { .origin = 77, .periods.is_open = true };
	struct records records = fresh, loaded;
	json_t *kept = json_object(), *before = ledger_open(NULL, &records), *saved;

	restoring_do(kept, &records, backup, 1, true);
	saved = json_deep_copy(kept);
	records_to_json(saved, &records);
	assert(!ledger_is_whole(json_object_get(kept, "ledger")) ||
	       records_from_json(saved, &loaded) == RECORDS_READY);
	restoring_undo(kept, &records, before);
	assert(!records.restores && !plays_of(records.counts.game));
	json_decref(saved);
	json_decref(before);
	json_decref(kept);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int fd = must(memfd_create("backup", 0), "memfd_create");
	char problem[PROBLEM_SIZE];
	struct backup backup;

	must((int)write(fd, data, size), "write");
	if (backup_read(fd, &backup, accept_day, NULL, problem))
		check_restore(&backup);
	else
		assert(strchr(problem, ';'));
	backup_free(&backup);
	return close(fd);
}
