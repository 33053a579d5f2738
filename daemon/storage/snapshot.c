#include <stdlib.h>
#include <string.h>

#include "daemon/storage/snapshot.h"

/* These lines show that the file is whole. A truncated one would drive the default pins. */
static const char head[] = "; Written by simond, format 1. To change a setting, edit simon.ini.\n";
static const char tail[] = "; End.\n";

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

bool snapshot_read(const char *path, struct config *config)
{
	size_t size;
	char *text = file_read(AT_FDCWD, path, FILE_LIMIT, &size);
	bool whole = text && strncmp(text, head, strlen(head)) == 0 &&
		     strcmp(text + size - strlen(tail), tail) == 0 &&
		     config_parse(config, text, size,
				  &(struct diagnostics){ .file = path, .stored = true });

	free(text);
	return whole;
}
