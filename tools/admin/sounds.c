/* The operations on sound files. Their bytes are only copied here, and never decoded. */
#include <string.h>
#include <sys/statvfs.h>

#include "protocol/message.h"
#include "tools/admin/write.h"

/* Sounds must leave room for the config, the reports and the backup. */
#define RESERVE (8 << 20)

json_t *sound_store(struct order *order)
{
	const char *name = text_of(order->fields, "name");
	struct statvfs disk;

	if (!is_sound_name(name))
		return make_refusal("usage", BAD_SOUND_NAME);
	if (fstatvfs(order->boot.folder, &disk) == 0 &&
	    (uint64_t)disk.f_bavail * disk.f_frsize < order->size + RESERVE)
		return make_refusal("ignored",
				    "there is no room for that sound; delete another one");
	write_file(order, name, order->body, order->size, false);
	return write_result(order);
}

json_t *sound_delete(struct order *order)
{
	const char *name = text_of(order->fields, "name");

	if (!is_sound_name(name))
		return make_refusal("usage", BAD_SOUND_NAME);
	/* FAT ignores case. */
	for (int clip = 0; clip < CLIP_COUNT; clip++) {
		if (strcasecmp(basename(order->config.board.sound_file[clip]), name) == 0)
			return make_refusal("ignored",
					    "that sound is in use; choose another in its "
					    "place, and save first");
	}
	if (boot_has(&order->boot, name))
		boot_remove(&order->boot, name);
	return write_result(order);
}
