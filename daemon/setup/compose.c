#include <errno.h>
#include <grp.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/file.h"
#include "common/must.h"
#include "config/lines.h"
#include "config/schema/kinds.h"
#include "daemon/setup/compose.h"

#define HEADING                                                                                    \
	"; Simon cabinet: the wiring that simond --setup found. Edit it as you like.\n"            \
	"; A button closes to ground, unless it is marked active-high (it closes to 3.3 V).\n"     \
	"; A normally closed one is active-high pull-up (to ground), or pull-down alone (to "      \
	"3.3 V).\n"                                                                                \
	"; Every other setting is in " EXAMPLES_DIR "/simon.ini.\n"

/* Returns a setting's value without quotes. The caller frees it. */
static char *value_of(const struct key *key, const struct config *config, int number)
{
	const char *field = key_field(key, config, number);
	size_t size;
	char *value;
	FILE *out = must_stream(&value, &size);

	if (key->kind == &kind_text && *field)
		fputs(field, out);
	else
		key_print(key, field, out);
	fclose(out);
	return value;
}

void compose_changes(const struct config *old, const struct config *found, bool every_pad,
		     change_handler *handler, void *context)
{
	FOR_EACH_KEY(key) {
		int count = key_of_pad(key) ? found->rules.pads : key_fields(key);

		if (key->drivers && !(key->drivers & BIT(found->board.display.driver)))
			continue;
		for (int number = 0; number < count; number++) {
			char *before = value_of(key, old, number);
			char *after = value_of(key, found, number);

			if (strcmp(before, after) != 0 ||
			    (every_pad && key_of_pad(key) && key_pins(key)))
				handler(context, key, number, after);
			free(before);
			free(after);
		}
	}
}

static void set_line(void *lines, const struct key *key, int number, const char *value)
{
	lines_set(lines, key, number, value);
}

char *compose_config(const char *path, const struct config *old, const struct config *found)
{
	size_t size;
	char *bytes = file_read(AT_FDCWD, path, CONFIG_FILE_LIMIT, &size);
	struct lines lines;

	if (!bytes || !size || !lines_read(&lines, bytes, size))
		lines_read(&lines, HEADING, strlen(HEADING));
	free(bytes);
	compose_changes(old, found, true, set_line, &lines);
	bytes = lines_bytes(&lines, &size);
	lines_free(&lines);
	return bytes;
}

/*
 * Copies the old config to an unused name. A rename would leave no config for a moment, and FAT has
 * no hard links.
 */
static int back_up(const char *path, char backup[PATH_MAX])
{
	size_t length;
	char *old = file_read(AT_FDCWD, path, CONFIG_FILE_LIMIT, &length);
	FILE *copy = NULL;
	bool done;

	*backup = '\0';
	if (!old)
		return errno == ENOENT ? 0 : -1;
	if (file_unused_name(AT_FDCWD, path, ".old", backup) == 0)
		copy = fopen(backup, "wxe");
	done = copy && fwrite(old, 1, length, copy) == length && fflush(copy) == 0 &&
	       fsync(fileno(copy)) == 0;
	if (copy)
		fclose(copy);
	free(old);
	return done ? 0 : -1;
}

/*
 * Lets the services, which are in the group simon, read the config. EPERM is no failure: the boot
 * partition has no owners, and an ordinary user may save a file for later.
 */
static int share_with_services(const char *path)
{
	const struct group *group = getgrnam("simon");

	if (group && chown(path, (uid_t)-1, group->gr_gid) < 0 && errno != EPERM)
		return -1;
	return chmod(path, 0640) < 0 && errno != EPERM ? -1 : 0;
}

int compose_save(const char *path, const char *text, char backup[PATH_MAX])
{
	char target[PATH_MAX];

	/* If the config is a symbolic link, the link stays. */
	if (realpath(path, target))
		path = target;
	/* The old file may hold secrets, and the owner may add some to the new one. */
	umask(027);
	if (back_up(path, backup) < 0 || file_update(AT_FDCWD, path, text) < 0 ||
	    share_with_services(path) < 0)
		return -1;
	sync();
	return 0;
}
