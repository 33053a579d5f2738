#include <errno.h>
#include <grp.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board/settings/header.h"
#include "common/file.h"
#include "common/must.h"
#include "config/schema/keys.h"
#include "daemon/setup/compose.h"

static void write_setting(const struct key *key, const struct config *config, int number, FILE *out)
{
	const struct pin *pin = key_field(key, config, number);

	fprintf(out, "%s = ", key->name);
	key_print(key, pin, out);
	if (key_pins(key) && pin_on_header(pin))
		fprintf(out, "    ; header pin %d", header_position(pin->line));
	fputc('\n', out);
}

/* Returns whether the key belongs in the file: it is a wired pin, or differs from its default. */
static bool should_write(const struct key *key, const struct config *config, int number,
			 const struct config *defaults)
{
	const struct pin *pin = key_field(key, config, number);

	if (key->drivers && !(key->drivers & BIT(config->board.display.driver)))
		return false;
	return (key_pins(key) && pin->wired) ||
	       memcmp(pin, key_field(key, defaults, number), key->size) != 0;
}

static void write_section(const struct key *first, const struct config *config, int number,
			  const struct config *defaults, FILE *out)
{
	bool begun = false;

	for (const struct key *key = first; key->name && strcmp(key->section, first->section) == 0;
	     key++) {
		if (!should_write(key, config, number, defaults))
			continue;
		if (!begun && section_numbers(key->section))
			fprintf(out, "\n[%s %d]\n", key->section, number + 1);
		else if (!begun)
			fprintf(out, "\n[%s]\n", key->section);
		begun = true;
		write_setting(key, config, number, out);
	}
}

char *compose_config(const struct config *config)
{
	static struct config defaults;
	const char *section = "";
	size_t size;
	char *text;
	FILE *out = must_stream(&text, &size);

	config_defaults(&defaults);
	fputs("; Simon cabinet: the wiring that simond --setup found. Edit it as you like.\n"
	      "; A button closes to ground, unless it is marked active-high (it closes to 3.3 V).\n"
	      "; A normally closed one is active-high pull-up (to ground), or pull-down alone (to "
	      "3.3 V).\n"
	      "; Every other setting is in " EXAMPLES_DIR "/simon.ini.\n",
	      out);
	FOR_EACH_KEY(key) {
		int count = key_of_pad(key) ? config->rules.pads : key_fields(key);

		for (int number = 0; number < count && strcmp(key->section, section) != 0; number++)
			write_section(key, config, number, &defaults, out);
		section = key->section;
	}
	fclose(out);
	return text;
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
	/* The old file may hold secrets, and the owner may add some to the new one. */
	umask(027);
	if (back_up(path, backup) < 0 || file_update(AT_FDCWD, path, text) < 0 ||
	    share_with_services(path) < 0)
		return -1;
	sync();
	return 0;
}
