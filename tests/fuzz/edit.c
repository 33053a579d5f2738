/*
 * The first line of the input is a value, and the rest is a config. Setting a key to that value
 * must change that key alone, or change nothing.
 */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "config/lines.h"
#include "tests/fuzz/fuzz.h"

static void check_others(const struct lines *before, const struct lines *after,
			 const struct key *key)
{
	for (const struct config_line *old = before->line; old < before->line + before->count;
	     old++) {
		if (old->key && old->key != key && lines_find(before, old->key, old->pad) == old)
			assert(strcmp(lines_find(after, old->key, old->pad)->value, old->value) ==
			       0);
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	const char *text = (const char *)data, *end = memchr(text, '\n', size);
	struct lines before, edited, after;
	const struct key *key = keys_table();
	char *value, *old_bytes, *new_bytes;
	size_t length;
	bool was_set;

	if (!end || !lines_read(&before, end + 1, size - (size_t)(end + 1 - text)))
		return 0;
	value = strndup(text, (size_t)(end - text));
	if (before.line[size % (size_t)before.count].key)
		key = before.line[size % (size_t)before.count].key;
	old_bytes = lines_bytes(&before, &length);
	lines_read(&edited, old_bytes, length);
	was_set = lines_set(&edited, key, 0, value);
	new_bytes = lines_bytes(&edited, &length);
	lines_read(&after, new_bytes, length);
	if (!was_set)
		assert(strcmp(new_bytes, old_bytes) == 0);
	else if (*value)
		assert(strcmp(lines_find(&after, key, 0)->value, value) == 0);
	check_others(&before, &after, key);
	lines_free(&before);
	lines_free(&edited);
	lines_free(&after);
	free(old_bytes);
	free(new_bytes);
	free(value);
	return 0;
}
