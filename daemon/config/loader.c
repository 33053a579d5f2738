#include <errno.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "daemon/config/loader.h"
#include "daemon/log.h"

#define LOOK_AGAIN SECONDS(2)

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

void source_read(struct reading *reading, const char *path, FILE *out)
{
	struct diagnostics diagnostics = { .file = path ? path : find(out), .out = out };

	memset(reading, 0, sizeof(*reading));
	if (diagnostics.file && config_read(&reading->config, diagnostics.file, &diagnostics)) {
		snprintf(reading->text, sizeof(reading->text), "%s", diagnostics.file);
		if (out)
			fprintf(out, "config: %s\n", text_tame(reading->text));
		return;
	}
	config_defaults(&reading->config);
	reading->finding = diagnostics.file ? CONFIG_BAD : CONFIG_ABSENT;
	reading->line = diagnostics.first_line;
	if (diagnostics.file)
		snprintf(reading->text, sizeof(reading->text), "%s", diagnostics.first);
	else
		snprintf(reading->text, sizeof(reading->text),
			 "there is no config file; check the wiring against simond --wiring, then "
			 "copy %s/simon.ini to %s or %s",
			 EXAMPLES_DIR, places[0], places[4]);
}

struct source {
	int asked;
	struct reading last;
};

/* A file that nobody has vouched for by a reload may be only half written, or just created. */
static bool settled(const struct reading *reading, const struct reading *last)
{
	struct stat status;

	return last->finding == CONFIG_GOOD && config_equal(&reading->config, &last->config) &&
	       !(stat(reading->text, &status) == 0 && status.st_size == 0);
}

static int source_serve(struct device *device, usec_t now)
{
	const struct source_settings *settings = device->settings;
	struct source *source = device->state;
	bool asked = *(const int *)device->value != source->asked, done;
	struct reading reading;

	/* Remarks are made once for each request and each change, and not at every look. */
	source_read(&reading, settings->path, NULL);
	if (asked || (source->last.text[0] && strcmp(reading.text, source->last.text) != 0))
		source_read(&reading, settings->path, stderr);
	done = reading.finding == CONFIG_GOOD && (asked || settled(&reading, &source->last));
	if (done || reading.finding != CONFIG_GOOD)
		mailbox_put(settings->readings, &reading);
	if (!done)
		device->due = now + LOOK_AGAIN;
	source->asked = *(const int *)device->value;
	source->last = reading;
	return 0;
}

const struct device_type source_device = {
	.name = "config",
	.settings_size = sizeof(struct source_settings),
	.value_size = sizeof(int),
	.state_size = sizeof(struct source),
	.serve = source_serve,
};
