#include <linux/magic.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "daemon/config/file.h"
#include "daemon/text.h"

#define ON_THE_CARD "/boot/firmware/simon.ini"
#define IN_ETC "/etc/simon.ini"
/* Windows hides a name's ending, so a lone file that has gained a second is taken as meant. */
#define SPELLINGS(path) path, path ".txt", path ".ini"

static const char *const places[] = {
	SPELLINGS(ON_THE_CARD),
	SPELLINGS("/boot/simon.ini"),
	SPELLINGS(IN_ETC),
};

static const char *find(FILE *out)
{
	for (int i = 0; i < LENGTH(places); i++) {
		if (access(places[i], F_OK) < 0)
			continue;
		if (out && strcmp(basename(places[i]), "simon.ini") != 0)
			fprintf(out,
				"%s: warning: the name ends in %s; rename it to simon.ini, with "
				"file name extensions shown\n",
				places[i], strchr(places[i], '.'));
		return places[i];
	}
	return NULL;
}

static void load(struct reading *reading, const char *path, FILE *out, bool thorough)
{
	struct diagnostics diagnostics = { path ? path : find(out), out, thorough };
	struct web_settings web;
	struct mqtt_settings mqtt;

	memset(reading, 0, sizeof(*reading));
	if (diagnostics.file && config_read(&reading->config, diagnostics.file, &diagnostics)) {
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
	reading->finding = diagnostics.file ? CONFIG_BAD : CONFIG_ABSENT;
	reading->line = diagnostics.first_line;
	if (diagnostics.file)
		snprintf(reading->text, sizeof(reading->text), "%s", diagnostics.first);
	else
		snprintf(reading->text, sizeof(reading->text),
			 "there is no config file; run simond --setup, or copy an example from %s "
			 "to %s or %s",
			 EXAMPLES_DIR, ON_THE_CARD, IN_ETC);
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
	const char *found = find(NULL);
	struct statfs etc;

	if (found)
		return found;
	/* With a read-only root, as on the card image, /etc is forgotten at power-off. */
	if (statfs("/etc", &etc) == 0 && etc.f_type == OVERLAYFS_SUPER_MAGIC)
		return ON_THE_CARD;
	return IN_ETC;
}
