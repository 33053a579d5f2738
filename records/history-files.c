#include <sys/stat.h>

#include "common/hash.h"
#include "core/base.h"
#include "records/history-files.h"

int64_t history_stamp(int folder)
{
	static const char *const names[] = { HISTORY_FILE, OLD_HISTORY_FILE };
	uint64_t hash = 0;
	struct stat status;

	for (int i = 0; i < LENGTH(names); i++) {
		if (fstatat(folder, names[i], &status, 0) == 0)
			hash = hash_add(hash + HASH_START, (const char *)&status.st_ctim,
					sizeof(status.st_ctim));
	}
	return (int64_t)hash;
}
