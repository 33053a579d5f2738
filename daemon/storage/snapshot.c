#include <stdlib.h>
#include <string.h>

#include "common/must.h"
#include "daemon/storage/snapshot.h"

/* These lines show that the file is whole. A truncated one would drive the default pins. */
#define HEAD(format)                                                                               \
	"; Written by simond, format " #format ". To change a setting, edit simon.ini.\n"
static const char head[] = HEAD(2), head_of_format_1[] = HEAD(1), tail[] = "; End.\n";

int snapshot_write(int folder, const char *name, const struct config *config)
{
	char *text = NULL;
	size_t size;
	FILE *stream = open_memstream(&text, &size);
	int result;

	if (!stream)
		return -1;
	fputs(head, stream);
	config_print(config, stream);
	fputs(tail, stream);
	result = fclose(stream) == 0 ? file_update(folder, name, text) : -1;
	free(text);
	return result;
}

/* In format 1, the defaults had early_answer = no. A file with just those still means the defaults.
 */
static void migrate_format_1(struct config *config)
{
	static const char difference[] = "[classic]\nearly_answer = no";
	struct config *old_defaults = must_alloc(sizeof(*old_defaults));

	config_parse(old_defaults, difference, strlen(difference), &(struct diagnostics){ "" });
	if (config_equal(config, old_defaults))
		config_defaults(config);
	free(old_defaults);
}

bool snapshot_read(const char *path, struct config *config)
{
	size_t size;
	char *text = file_read(AT_FDCWD, path, FILE_LIMIT, &size);
	bool is_format_1 = text && strncmp(text, head_of_format_1, strlen(head)) == 0;
	bool whole = text && (is_format_1 || strncmp(text, head, strlen(head)) == 0) &&
		     strcmp(text + size - strlen(tail), tail) == 0 &&
		     config_parse(config, text, size,
				  &(struct diagnostics){ .file = path, .stored = true });

	if (whole && is_format_1)
		migrate_format_1(config);
	free(text);
	return whole;
}
