#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "board/runtime/worker.h"
#include "config/presets.h"
#include "daemon/loader.h"

#define RETRY_INTERVAL SECONDS(2)

struct reader_settings {
	const char *path;
	struct mailbox *readings;
	bool had_settings;
};

/*
 * The state of the worker. Its value is an int that counts reload requests. It loads the file for
 * each request, and again every RETRY_INTERVAL until the file is valid.
 */
struct reader {
	int reloads_seen;
	struct reading last;
};

/* A cut write leaves an empty file, which must not take a cabinet's price or latch away. */
static void refuse_if_blank(struct reading *reading)
{
	char path[256];

	if (!reading->is_blank)
		return;
	snprintf(path, sizeof(path), "%.255s", reading->text);
	snprintf(reading->text, sizeof(reading->text),
		 "%s: the file has no setting in it, as after a power cut while it was being "
		 "saved; put your settings back. To ask for the defaults, write the two lines "
		 "[cabinet] and pads = 4",
		 path);
	reading->result = CONFIG_BAD;
}

static void load(struct reading *reading, const struct reader_settings *settings, FILE *out)
{
	config_load(reading, settings->path, out);
	if (settings->had_settings)
		refuse_if_blank(reading);
}

/*
 * Returns whether the file is not empty and gave the same config twice. A file that appears without
 * a reload request may have just been created, or be only half written.
 */
static bool is_stable(const struct reading *reading, const struct reading *last)
{
	struct stat status;

	return last->result == CONFIG_GOOD && config_equal(&reading->config, &last->config) &&
	       !(stat(reading->text, &status) == 0 && status.st_size == 0);
}

static int reader_serve(struct device *device, usec_t now)
{
	const struct reader_settings *settings = device->settings;
	struct reader *reader = device->state;
	bool reload_requested = *(const int *)device->value != reader->reloads_seen, done;
	struct reading reading;

	/* Log errors and warnings only after a request or a change, not at every retry. */
	load(&reading, settings, NULL);
	if (reload_requested ||
	    (reader->last.text[0] && strcmp(reading.text, reader->last.text) != 0))
		load(&reading, settings, stderr);
	done = reading.result == CONFIG_GOOD &&
	       (reload_requested || is_stable(&reading, &reader->last));
	if (done || reading.result != CONFIG_GOOD)
		mailbox_put(settings->readings, &reading);
	if (!done)
		device->due = now + RETRY_INTERVAL;
	reader->reloads_seen = *(const int *)device->value;
	reader->last = reading;
	return 0;
}

static const struct device_type reader_device = {
	.name = "config",
	.settings_size = sizeof(struct reader_settings),
	.value_size = sizeof(int),
	.state_size = sizeof(struct reader),
	.serve = reader_serve,
};

static void update_health(struct loader *loader)
{
	const struct reading *reading = &loader->reading;
	struct health *health = &loader->health;
	const char *note = "";

	loader->waits_until = NULL;
	health->state = reading->result == CONFIG_GOOD ? DEVICE_OK : DEVICE_FAILED;
	if (reading->result == CONFIG_ABSENT && loader->may_be_absent && !loader->configured) {
		*health = (struct health){ .state = DEVICE_OK, .text = "the defaults" };
		return;
	}
	if (health->state == DEVICE_FAILED)
		note = loader->configured ? " (until then, the last good config is used)"
					  : " (until then, no pin is driven)";
	snprintf(health->text, sizeof(health->text), "%.700s%s", reading->text, note);
}

void loader_wait(struct loader *loader, const char *until)
{
	if (until == loader->waits_until)
		return;
	loader->waits_until = until;
	snprintf(loader->health.text, sizeof(loader->health.text),
		 "%.700s (its changes wait until %s)", loader->reading.text, until);
}

static void use(struct loader *loader, const struct config *config, bool configured)
{
	loader->config = *config;
	loader->configured = configured;
	loader->config.rules.provisional = !configured;
	free(loader->preset_rules);
	loader->preset_rules = presets_make_book(&loader->config, &loader->book);
}

void loader_apply(struct loader *loader)
{
	use(loader, &loader->reading.config, loader->reading.result == CONFIG_GOOD);
	loader->pending = false;
	if (loader->configured)
		loader->had_settings = !config_is_default(&loader->config);
	update_health(loader);
}

void loader_open(struct loader *loader, const char *path, bool may_be_absent)
{
	loader->path = path;
	loader->may_be_absent = may_be_absent;
	config_load(&loader->reading, path, stderr);
	loader_apply(loader);
}

void loader_remember(struct loader *loader, const struct config *last_good)
{
	bool had_settings = !config_is_default(last_good);

	if (had_settings)
		refuse_if_blank(&loader->reading);
	loader->had_settings = had_settings;
	if (loader->reading.result == CONFIG_BAD)
		use(loader, last_good, true);
	update_health(loader);
}

static void start_reading(struct loader *loader)
{
	worker_configure(loader->worker, &(struct reader_settings){ loader->path, &loader->readings,
								    loader->had_settings });
}

void loader_start(struct loader *loader, int wake_fd)
{
	loader->worker = worker_create(&reader_device, wake_fd);
	mailbox_init(&loader->readings, sizeof(struct reading), wake_fd);
	if (loader->health.state == DEVICE_FAILED)
		start_reading(loader);
}

void loader_reload(struct loader *loader)
{
	loader->reloads++;
	start_reading(loader);
	worker_post(loader->worker, &loader->reloads);
}

bool loader_take_result(struct loader *loader)
{
	if (!mailbox_take(&loader->readings, &loader->reading))
		return false;
	loader->pending =
		loader->reading.result == CONFIG_GOOD &&
		!(loader->configured && config_equal(&loader->reading.config, &loader->config));
	update_health(loader);
	return true;
}

bool loader_close(struct loader *loader, usec_t deadline)
{
	worker_stop(loader->worker);
	if (!worker_join(loader->worker, deadline))
		return false;
	mailbox_destroy(&loader->readings);
	return true;
}
