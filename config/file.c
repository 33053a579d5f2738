#include <linux/magic.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "common/text.h"
#include "config/file.h"
#include "config/first-start.h"

#define BOOT_FOLDER "/boot/firmware/"
#define BOOT_PATH BOOT_FOLDER "simon.ini"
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

/* Returns false if there is a config, or if nothing asks for a set-up. */
static bool load_first_start(struct reading *reading, const char *path)
{
	struct diagnostics diagnostics = { 0 };
	char *text = first_start_text(path, &diagnostics);

	if (!text && !diagnostics.errors)
		return false;
	config_defaults(&reading->config);
	reading->result = CONFIG_ABSENT;
	reading->awaits_setup = text && config_parse(&reading->config, text, strlen(text),
						     &(struct diagnostics){ path });
	/* An owner may need more than 15 minutes to find the hotspot. */
	reading->config.web.hotspot.always = reading->awaits_setup;
	snprintf(reading->text, sizeof(reading->text), "%s",
		 text ? "the cabinet waits for its set-up; open the console with the password "
			"of " SETUP_FILE
		      : diagnostics.first);
	free(text);
	return true;
}

static void load(struct reading *reading, const char *path, FILE *out, bool thorough)
{
	struct diagnostics diagnostics = { path ? path : find_file(out), out, thorough };
	struct web_settings web;
	struct mqtt_settings mqtt;
	bool good;

	memset(reading, 0, sizeof(*reading));
	if (load_first_start(reading, diagnostics.file ? diagnostics.file : config_place()))
		return;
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
	if ((statfs("/etc", &etc) == 0 && etc.f_type == OVERLAYFS_SUPER_MAGIC) ||
	    access(BOOT_FOLDER SETUP_FILE, F_OK) == 0)
		return BOOT_PATH;
	return ETC_PATH;
}
