/*
 * simon-admin: makes the few changes that need root, for the console's Settings. systemd starts it
 * for each connection. It does not trust simon-web, and checks each request itself.
 */
#include <errno.h>
#include <linux/magic.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include "common/file.h"
#include "common/must.h"
#include "config/file.h"
#include "config/first-start.h"
#include "protocol/message.h"
#include "tools/admin/operations.h"
#include "tools/shared/secret.h"

#define HEADER_LIMIT 2048

enum writes {
	WRITES_NOTHING,
	WRITES_BESIDE_CONFIG,
	WRITES_SOUND,
};

static const struct operation {
	const char *name;
	size_t body_limit;
	enum writes writes;
	json_t *(*run)(struct order *order);
} operations[] = {
	{ "describe", 0, WRITES_NOTHING, config_describe },
	{ "check-config", CONFIG_FILE_LIMIT, WRITES_NOTHING, config_check },
	{ "save-config", CONFIG_FILE_LIMIT, WRITES_BESIDE_CONFIG, config_save },
	{ "store-sound", SOUND_LIMIT, WRITES_SOUND, sound_store },
	{ "delete-sound", 0, WRITES_SOUND, sound_delete },
	{ "store-language", FILE_LIMIT, WRITES_BESIDE_CONFIG, language_store },
	{ "save-wifi", HEADER_LIMIT, WRITES_BESIDE_CONFIG, wifi_save },
	{ "set-time", 0, WRITES_NOTHING, time_set },
	{ "restart", 0, WRITES_NOTHING, firmware_restart },
};

static bool is_in_memory(const struct order *order)
{
	struct statfs disk;

	return !order->scratch && fstatfs(order->boot.folder, &disk) == 0 &&
	       disk.f_type == OVERLAYFS_SUPER_MAGIC;
}

/* Reads the config. Returns a refusal unless the request has its admin_secret. */
static json_t *check_secret(struct order *order)
{
	const char *secret = text_of(order->fields, "secret");
	struct diagnostics diagnostics = { order->path };

	order->old = first_start_read(order->path, &order->old_size);
	if (!order->old)
		return refusal_of("unavailable", "cannot read %s: %s; repair it with a computer",
				  order->path, strerror(errno));
	config_parse(&order->config, order->old, order->old_size, &diagnostics);
	if (secret_matches(order->config.web.admin_secret, secret, strlen(secret)))
		return NULL;
	if (diagnostics.errors && !*order->config.web.admin_secret)
		return refusal_of(
			"ignored",
			"Settings cannot be used until a mistake in simon.ini is corrected "
			"with a computer, since admin_secret cannot be checked: %s",
			*diagnostics.in_web ? diagnostics.in_web : diagnostics.first);
	if (!diagnostics.settings)
		return make_refusal("ignored", "simon.ini has no setting in it, so admin_secret "
					       "cannot be checked; put them back with a computer");
	return make_refusal("ignored", "simon.ini has been given another admin_secret, or none; "
				       "switch the cabinet off and on, or reload it");
}

static json_t *run_locked(const struct operation *operation, struct order *order)
{
	json_t *refusal = check_secret(order);

	if (refusal)
		return refusal;
	if (operation->writes && is_in_memory(order))
		return refusal_of("ignored",
				  "%s is in memory, so a change would be lost at power-off; move "
				  "simon.ini to the boot partition",
				  order->boot.path);
	order->body = must_alloc(order->size + 1);
	if (fread(order->body, 1, order->size, stdin) != order->size)
		return make_refusal("usage", "only a part of the request came; try again");
	return operation->run(order);
}

/* Finds the folder that the operation works in. If the config is a link, its target is edited. */
static bool find_folder(const struct operation *operation, struct order *order,
			char folder[PATH_MAX])
{
	order->is_first = !realpath(order->path, order->target);
	if (order->is_first && errno != ENOENT)
		return false;
	if (order->is_first)
		snprintf(order->target, PATH_MAX, "%s", order->path);
	return operation->writes == WRITES_SOUND ? config_sound_folder(order->path, folder)
						 : config_folder(order->target, folder);
}

static json_t *run(const struct operation *operation, struct order *order)
{
	json_int_t size = json_integer_value(json_object_get(order->fields, "size"));
	char folder[PATH_MAX];
	json_t *reply;

	if (size < 0 || size > (json_int_t)operation->body_limit)
		return refusal_of("usage", "that is larger than %zu bytes; shorten it",
				  operation->body_limit);
	order->size = (size_t)size;
	if (!find_folder(operation, order, folder) || !boot_open(&order->boot, folder))
		return refusal_of("unavailable",
				  "cannot open %s or its folder: %s; check the SD card",
				  order->path, strerror(errno));
	reply = run_locked(operation, order);
	boot_close(&order->boot);
	free(order->old);
	free(order->body);
	return reply;
}

static json_t *answer(struct order *order)
{
	for (int i = 0; i < LENGTH(operations); i++) {
		if (text_is(order->fields, "operation", operations[i].name))
			return run(&operations[i], order);
	}
	return make_refusal("usage", "that is not an operation; see simon-admin(8)");
}

int main(int argc, char **argv)
{
	static struct order order;
	char line[HEADER_LIMIT];
	json_t *fields, *reply;
	bool help = argc == 2 && strcmp(argv[1], "--help") == 0;

	order.scratch = argc == 3 && strcmp(argv[1], "--scratch") == 0;
	if (argc > 1 && !order.scratch) {
		fputs("Usage: simon-admin [--scratch FILE]\n", help ? stdout : stderr);
		return help ? EX_OK : EX_USAGE;
	}
	/* A new file is private until it has been given its mode. */
	umask(077);
	order.path = order.scratch ? argv[2] : config_place();
	order.fields = fields = fgets(line, sizeof(line), stdin) ? json_loads(line, 0, NULL) : NULL;
	reply = answer(&order);
	json_dumpf(reply, stdout, JSON_COMPACT);
	json_decref(reply);
	json_decref(fields);
	return EX_OK;
}
