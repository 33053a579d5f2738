/* A backup that is accepted gives a CSV in which no cell could be a formula. */
#include <assert.h>
#include <string.h>

#include "board/runtime/must.h"
#include "daemon/storage/backup.h"
#include "tests/fuzz/fuzz.h"
#include "tools/client/days.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	json_t *backup = json_loadb((const char *)data, size, JSON_REJECT_DUPLICATES, NULL);

	if (!backup_problem(backup)) {
		json_t *rows = days_rows(backup);
		char *text;
		FILE *out = must_stream(&text, &size);

		days_write_csv(rows, out);
		fclose(out);
		assert(!strpbrk(text, "=+@\"") && !strstr(text, ",-") && !strstr(text, "\n-"));
		free(text);
		json_decref(rows);
	}
	json_decref(backup);
	return 0;
}
