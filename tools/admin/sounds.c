/* The operations on sound files. Their bytes are only copied here, and never decoded. */
#include <string.h>
#include <sys/statvfs.h>

#include "protocol/channel.h"
#include "tools/admin/write.h"

#define PLAIN "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789 _-"
#define MAX_STEM 60
/* Sounds must leave room for the config, the reports and the backup. */
#define RESERVE (8 << 20)

/* The folder also holds root's SSH key and the kernel's command line. */
static bool is_plain(const char *name)
{
	size_t stem = strspn(name, PLAIN);

	return stem && stem <= MAX_STEM && !strchr(" -", *name) &&
	       fnmatch(SOUND_ENDING, name + stem, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static json_t *refuse_name(void)
{
	return refusal_of("usage",
			  "that is not a plain name for a sound; use up to %d letters, digits, "
			  "spaces, _ and -, and then .wav, .flac, .ogg or .mp3",
			  MAX_STEM);
}

json_t *sound_store(struct order *order)
{
	const char *name = text_of(order->fields, "name");
	struct statvfs disk;

	if (!is_plain(name))
		return refuse_name();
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

	if (!is_plain(name))
		return refuse_name();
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
