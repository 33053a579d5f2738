#include <string.h>
#include <unistd.h>

#include "daemon/config/file.h"
#include "daemon/text.h"

/* Windows hides the .txt that Notepad adds, so a lone file of that name is taken as meant. */
static const char *const places[] = {
	"/boot/firmware/simon.ini", "/boot/firmware/simon.ini.txt",
	"/boot/simon.ini",	    "/boot/simon.ini.txt",
	"/etc/simon.ini",	    "/etc/simon.ini.txt",
};

static const char *find(FILE *out)
{
	for (int i = 0; i < LENGTH(places); i++) {
		if (access(places[i], F_OK) < 0)
			continue;
		if (i % 2 && out)
			fprintf(out, "%s: warning: the name ends in .txt; rename it to simon.ini\n",
				places[i]);
		return places[i];
	}
	return NULL;
}

static void load(struct reading *reading, const char *path, FILE *out, bool thorough)
{
	struct diagnostics diagnostics = { path ? path : find(out), out, thorough };

	memset(reading, 0, sizeof(*reading));
	if (diagnostics.file && config_read(&reading->config, diagnostics.file, &diagnostics)) {
		snprintf(reading->text, sizeof(reading->text), "%s", diagnostics.file);
		if (out)
			fprintf(out, "config: %s\n", text_sanitize(reading->text));
		return;
	}
	config_defaults(&reading->config);
	reading->finding = diagnostics.file ? CONFIG_BAD : CONFIG_ABSENT;
	reading->line = diagnostics.first_line;
	if (diagnostics.file)
		snprintf(reading->text, sizeof(reading->text), "%s", diagnostics.first);
	else
		snprintf(reading->text, sizeof(reading->text),
			 "there is no config file; run simond --setup, or copy an example from %s "
			 "to %s or %s",
			 EXAMPLES_DIR, places[0], places[4]);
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

	return found ? found : places[4];
}
