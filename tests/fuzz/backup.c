/* A backup that is accepted gives a CSV in which no cell could be a formula. */
#include <assert.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

#include "common/file.h"
#include "common/must.h"
#include "records/days.h"
#include "tests/fuzz/fuzz.h"
#include "tools/shared/days.h"

static bool collect(void *days, const struct day *day)
{
	return json_array_append_new(days, day_to_json(day)) == 0;
}

static void check_csv(json_t *days)
{
	/* This folder holds no history of its own. */
	int folder = open("/proc/self", O_RDONLY | O_DIRECTORY);
	struct day_reader *reader = day_reader_open(folder, days, &(int){ 0 });
	size_t size;
	char *text;
	FILE *out = must_stream(&text, &size);

	must(days_write(reader, TABLE_COMMAS, out), "days_write");
	fclose(out);
	assert(!strpbrk(text, "=+@\"") && !strstr(text, ",-") && !strstr(text, "\n-"));
	free(text);
	day_reader_close(reader);
	file_close(folder, 0);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	int fd = must(memfd_create("backup", 0), "memfd_create");
	json_t *days = json_array();
	char problem[PROBLEM_SIZE];

	must((int)write(fd, data, size), "write");
	if (backup_read(fd, &(struct records){ 0 }, collect, days, problem))
		check_csv(days);
	else
		assert(strchr(problem, ';'));
	json_decref(days);
	return close(fd);
}
