#include <dirent.h>
#include <errno.h>
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "common/file.h"
#include "records/copies.h"
#include "records/ledger.h"
#include "records/undo-file.h"

#define UNDO_FILE "undo-"
#define UNDO_VERSION 1

static const char *undo_file_name(int64_t id, char name[NAME_MAX])
{
	snprintf(name, NAME_MAX, UNDO_FILE "%" PRId64 ".json", id);
	return name;
}

int undo_file_write(int folder, int64_t id, json_t *ledger)
{
	json_t *file = json_pack("{si so}", "version", UNDO_VERSION, "ledger", ledger);
	char *text = json_dumps(file, JSON_COMPACT);
	int result = file_replace(folder, undo_file_name(id, (char[NAME_MAX]){ 0 }), text);

	free(text);
	json_decref(file);
	return result < 0 ? -1 : fsync(folder);
}

json_t *undo_file_read(int folder, int64_t id, char problem[PROBLEM_SIZE])
{
	char name[NAME_MAX];
	char *text = file_read(folder, undo_file_name(id, name), RECORDS_LIMIT, &(size_t){ 0 });
	json_t *file, *ledger;
	bool whole;

	if (!text) {
		snprintf(problem, PROBLEM_SIZE, "the cabinet cannot read %s: %s; check the SD card",
			 name, strerror(errno));
		return NULL;
	}
	file = json_loads(text, 0, NULL);
	free(text);
	ledger = json_object_get(file, "ledger");
	whole = json_integer_value(json_object_get(file, "version")) == UNDO_VERSION && ledger &&
		ledger_is_whole(ledger);
	ledger = whole ? json_incref(ledger) : NULL;
	json_decref(file);
	if (!whole)
		snprintf(problem, PROBLEM_SIZE, "the cabinet's %s is damaged; check the SD card",
			 name);
	return ledger;
}

static bool can_be_undone(const json_t *document, int64_t id)
{
	const json_t *step;
	size_t i;

	json_array_foreach(json_object_get(document, "undo"), i, step) {
		if (json_integer_value(json_object_get(step, "id")) == id)
			return true;
	}
	return false;
}

void undo_files_remove_old(int folder, const json_t *document)
{
	struct dirent **files;
	int count = scandirat(folder, ".", &files, NULL, NULL);

	for (int i = 0; i < count; i++) {
		const char *name = files[i]->d_name;

		if (strncmp(name, UNDO_FILE, strlen(UNDO_FILE)) == 0 &&
		    !can_be_undone(document, strtoll(name + strlen(UNDO_FILE), NULL, 10)))
			unlinkat(folder, name, 0);
		free(files[i]);
	}
	if (count >= 0)
		free((void *)files);
}
