#include <linux/magic.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "common/text.h"
#include "config/file.h"

#define BOOT_PATH "/boot/firmware/simon.ini"
#define ETC_PATH "/etc/simon.ini"
/* Windows hides file name extensions, so users add a second one by mistake. Accept those too. */
#define FILE_NAMES(path) path, path ".txt", path ".ini"

static const char *const search_paths[] = {
	FILE_NAMES(BOOT_PATH),
	FILE_NAMES("/boot/simon.ini"),
	FILE_NAMES(ETC_PATH),
};

const char *config_find(void)
{
	for (int i = 0; i < LENGTH(search_paths); i++) {
		if (access(search_paths[i], F_OK) == 0)
			return search_paths[i];
	}
	return NULL;
}

static const char *find_file(FILE *out)
{
	const char *found = config_find();

	if (found && out && strcmp(basename(found), "simon.ini") != 0)
		fprintf(out,
			"%s: warning: the name ends in %s; rename it to simon.ini (make your "
			"computer show file name extensions first)\n",
			found, strchr(found, '.'));
	return found;
}

static void load(struct reading *reading, const char *path, FILE *out, bool thorough)
{
	struct diagnostics diagnostics = { path ? path : find_file(out), out, thorough };
	struct web_settings web;
	struct mqtt_settings mqtt;
	bool good;

	memset(reading, 0, sizeof(*reading));
	good = diagnostics.file && config_read(&reading->config, diagnostics.file, &diagnostics);
	reading->revision = diagnostics.revision;
	reading->is_blank = good && !diagnostics.settings;
	if (good) {
		snprintf(reading->text, sizeof(reading->text), "%s", diagnostics.file);
		if (out)
			fprintf(out, "config: %s\n", text_sanitize(reading->text));
		return;
	}
	web = reading->config.web;
	mqtt = reading->config.mqtt;
	config_defaults(&reading->config);
	reading->config.web = web;
	reading->config.mqtt = mqtt;
	reading->result = diagnostics.file ? CONFIG_BAD : CONFIG_ABSENT;
	reading->line = diagnostics.first_line;
	if (diagnostics.file)
		snprintf(reading->text, sizeof(reading->text), "%s", diagnostics.first);
	else
		snprintf(reading->text, sizeof(reading->text),
			 "there is no config file; run simond --setup, or copy an example from %s "
			 "to %s or %s",
			 EXAMPLES_DIR, BOOT_PATH, ETC_PATH);
}

void config_load(struct reading *reading, const char *path, FILE *out)
{
	load(reading, path, out, false);
}

void config_inspect(struct reading *reading, const char *path, FILE *out)
{
	load(reading, path, out, true);
}

const char *config_place(void)
{
	const char *found = config_find();
	struct statfs etc;

	if (found)
		return found;
	/* With an overlay root, as on the card image, changes to /etc are lost at power-off. */
	if (statfs("/etc", &etc) == 0 && etc.f_type == OVERLAYFS_SUPER_MAGIC)
		return BOOT_PATH;
	return ETC_PATH;
}
