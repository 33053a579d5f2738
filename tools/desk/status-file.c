#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#include "common/file.h"
#include "tools/desk/report.h"
#include "tools/desk/status-file.h"

#define NAME "simon-status.txt"

/* Returns the saved text with '\n' line ends, which the caller frees, or NULL. */
static char *read_saved(const struct boot *boot)
{
	size_t size, length = 0;
	char *text = file_read(boot->folder, NAME, FILE_LIMIT, &size);

	for (size_t i = 0; text && i <= size; i++) {
		if (text[i] != '\r')
			text[length++] = text[i];
	}
	return text;
}

/* Returns the offset of the HH:MM in the clock's line under PARTS, or 0 if there is none. */
static int find_time(const char *text)
{
	const char *line = strstr(text, "\nclock  ");
	int end = 0;

	if (line)
		sscanf(line, " clock ok: %*10[0-9-] %*2[0-9]:%*2[0-9]%n", &end);
	return end ? (int)(line - text) + end - (int)strlen("HH:MM") : 0;
}

static bool saved_since_power_on(const struct boot *boot)
{
	struct timespec uptime;
	struct stat file;

	clock_gettime(CLOCK_BOOTTIME, &uptime);
	return fstatat(boot->folder, NAME, &file, 0) == 0 &&
	       file.st_mtime >= time(NULL) - uptime.tv_sec;
}

void status_file_save(struct boot *boot, const char *text)
{
	char *saved = read_saved(boot);
	int at = find_time(text);

	if (saved && at && find_time(saved) == at && saved_since_power_on(boot))
		memcpy(saved + at, text + at, strlen("HH:MM"));
	if (!saved || strcmp(saved, text) != 0)
		boot_write_text(boot, NAME, text);
	free(saved);
}

void status_file_copy_records(const struct boot *boot, FILE *out)
{
	char *saved = read_saved(boot);
	const char *heading = saved ? strstr(saved, RECORDS_HEADING) : NULL;
	const char *blank_line = heading ? strstr(heading, "\n\n") : NULL;

	if (blank_line) {
		const char *first = heading + strlen(RECORDS_HEADING);

		fwrite(first, 1, (size_t)(blank_line + 1 - first), out);
	}
	free(saved);
}
