#include <errno.h>
#include <linux/magic.h>
#include <mntent.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/vfs.h>

#include "common/file.h"
#include "daemon/storage/folder.h"

int folder_open(const char *path)
{
	int flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC, folder = open(path, flags);

	if (folder < 0 && errno == ENOENT && mkdir(path, 0755) == 0)
		folder = open(path, flags);
	/* A file system that has no locks is no reason to keep no records. */
	if (folder >= 0 && flock(folder, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK)
		return file_close(folder, -1);
	return folder;
}

bool folder_is_at(int folder, const char *path)
{
	struct stat held, found;

	return fstat(folder, &held) == 0 && stat(path, &found) == 0 &&
	       held.st_dev == found.st_dev && held.st_ino == found.st_ino;
}

/* Replaces `disk` by the writable layer of the overlay that the folder is on, if it is in view. */
static void look_under_overlay(int folder, struct statfs *disk)
{
	FILE *mounts = setmntent("/proc/self/mounts", "re");
	struct stat held, root;
	struct mntent mount;
	char line[PATH_MAX];

	while (mounts && getmntent_r(mounts, &mount, line, sizeof(line))) {
		char *upper = hasmntopt(&mount, "upperdir");

		if (upper && fstat(folder, &held) == 0 && stat(mount.mnt_dir, &root) == 0 &&
		    held.st_dev == root.st_dev)
			statfs(strsep(&upper, ",") + strlen("upperdir="), disk);
	}
	if (mounts)
		endmntent(mounts);
}

bool folder_is_in_memory(int folder)
{
	struct statfs disk = { 0 };

	if (fstatfs(folder, &disk) == 0 && disk.f_type == OVERLAYFS_SUPER_MAGIC)
		look_under_overlay(folder, &disk);
	return disk.f_type == TMPFS_MAGIC;
}
