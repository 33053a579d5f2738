/* The operations on sound files. Their bytes are only copied here, and never decoded. */
#include <dirent.h>
#include <fcntl.h>
#include <string.h>
#include <sys/statvfs.h>

#include "protocol/message.h"
#include "tools/admin/write.h"

/* Sounds must leave room for the config, the reports and the backup. */
#define RESERVE (8 << 20)

/* Case is ignored, as on FAT, so that the sounds can be copied to any card. */
static bool is_taken(const struct order *order, const char *name)
{
	DIR *folder = fdopendir(openat(order->boot.folder, ".", O_RDONLY | O_CLOEXEC));
	bool taken = false;

	for (const struct dirent *file; folder && (file = readdir(folder));)
		taken |= strcasecmp(file->d_name, name) == 0;
	if (folder)
		closedir(folder);
	return taken || boot_has(&order->boot, name);
}

/* A sound never replaces another: a second win.wav is stored as "win (2).wav". */
json_t *sound_store(struct order *order)
{
	const char *name = text_of(order->fields, "name");
	const char *ending = strrchr(name, '.');
	char unused[NAME_MAX];
	struct statvfs disk;
	json_t *reply;

	if (!is_sound_name(name))
		return make_refusal("usage", BAD_SOUND_NAME);
	snprintf(unused, sizeof(unused), "%s", name);
	for (int copy = 2; is_taken(order, unused); copy++)
		snprintf(unused, sizeof(unused), "%.*s (%d)%s", (int)(ending - name), name, copy,
			 ending);
	if (!is_sound_name(unused))
		return make_refusal("usage", BAD_SOUND_NAME);
	if (fstatvfs(order->boot.folder, &disk) == 0 &&
	    (uint64_t)disk.f_bavail * disk.f_frsize < order->size + RESERVE)
		return make_refusal("ignored",
				    "there is no room for that sound; delete another one");
	write_file(order, unused, order->body, order->size, false);
	reply = write_result(order);
	if (flag_of(reply, "ok"))
		json_object_set_new(reply, "name", json_string(unused));
	return reply;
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
