/* The operations on simon.ini. */
#include <stdlib.h>
#include <string.h>

#include "board/sound/cards.h"
#include "common/file.h"
#include "config/first-start.h"
#include "protocol/message.h"
#include "tools/admin/policy.h"
#include "tools/admin/write.h"
#include "tools/wifi/profile.h"

json_t *config_describe(struct order *order)
{
	struct card cards[MAX_CARDS];
	json_t *names = json_array();
	bool has_amplifier = false;

	for (int i = 0, count = cards_list(cards); i < count; i++) {
		json_array_append_new(names, json_string(cards[i].name));
		has_amplifier |= strcasestr(cards[i].name, AMPLIFIER_CARD) != NULL;
	}
	if (firmware_is_managed(order) && !has_amplifier)
		json_array_append_new(names, json_string(AMPLIFIER_CARD));
	return json_pack("{sb so}", "ok", true, "cards", names);
}

static void read_previous(const struct order *order, struct config *config)
{
	size_t size;
	char *bytes = file_read(order->boot.folder, PREVIOUS_CONFIG, CONFIG_FILE_LIMIT, &size);

	if (bytes)
		config_parse(config, bytes, size, &(struct diagnostics){ order->path });
	free(bytes);
}

static json_t *apply_policy(const struct change *change)
{
	FOR_EACH_KEY(key) {
		for (int pad = 0; pad < key_fields(key); pad++) {
			const char *objection = policy_objection(change, key, pad);

			if (objection)
				return json_pack("{sb ss ss ss ss}", "ok", false, "error", "usage",
						 "message", objection, "section",
						 key_section(key, pad, (char[SECTION_SIZE]){ 0 }),
						 "key", key->name);
		}
	}
	return json_pack("{sb}", "ok", true);
}

static json_t *check(struct order *order, struct config *wanted)
{
	static struct config previous;
	struct diagnostics diagnostics = { order->path };
	char sounds[PATH_MAX] = "";

	if (json_integer_value(json_object_get(order->fields, "revision")) !=
	    config_revision(order->old, order->old_size))
		return make_refusal("ignored", STALE_MESSAGE);
	if (!config_parse(wanted, order->body, order->size, &diagnostics))
		return make_refusal("usage", diagnostics.first);
	read_previous(order, &previous);
	config_sound_folder(order->path, sounds);
	return apply_policy(&(struct change){
		&order->config, &previous, wanted, sounds,
		boot_has(&order->boot, WIFI_NAME) || boot_has(&order->boot, WIFI_NAME ".txt"),
		flag_of(order->fields, "by_hotspot"), firmware_is_managed(order) });
}

json_t *config_check(struct order *order)
{
	static struct config wanted;

	return check(order, &wanted);
}

json_t *config_save(struct order *order)
{
	static struct config wanted;
	json_t *reply = check(order, &wanted);

	if (!flag_of(reply, "ok") || (!order->is_first && order->size == order->old_size &&
				      memcmp(order->body, order->old, order->size) == 0))
		return reply;
	json_decref(reply);
	if (order->is_first ||
	    write_file(order, PREVIOUS_CONFIG, order->old, order->old_size, true))
		firmware_update(order, &wanted);
	if (!order->boot.error)
		write_file(order, basename(order->target), order->body, order->size, true);
	/* This comes last, so that a power cut leaves either a config or the set-up. */
	if (order->is_first && !order->boot.error)
		write_file(order, SETUP_FILE, "", 0, true);
	return write_result(order);
}
