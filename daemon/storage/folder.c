#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "daemon/storage/folder.h"

void folder_close(struct folder *folder)
{
	int error = errno;

	if (folder->fd >= 0)
		close(folder->fd);
	if (folder->covered >= 0)
		close(folder->covered);
	folder->fd = folder->covered = -1;
	errno = error;
}

static enum folder_result compare(const struct folder *held, struct folder *found)
{
	struct stat root;

	if (found->fd < 0 || fstat(found->fd, &found->status) < 0 || stat("/", &root) < 0)
		return FOLDER_FAILED;
	if (held->fd >= 0 && found->status.st_dev == held->status.st_dev &&
	    found->status.st_ino == held->status.st_ino)
		return FOLDER_SAME;
	if (held->fd >= 0 && found->status.st_dev == root.st_dev &&
	    held->status.st_dev != root.st_dev)
		return FOLDER_UNMOUNTED;
	/* A file system that has no locks is no reason to keep no records. */
	if (flock(found->fd, LOCK_EX | LOCK_NB) < 0 && errno == EWOULDBLOCK)
		return FOLDER_IN_USE;
	return FOLDER_NEW;
}

enum folder_result folder_follow(struct folder *folder, const char *path)
{
	int flags = O_RDONLY | O_DIRECTORY | O_CLOEXEC;
	struct folder found = { .fd = open(path, flags), .covered = -1 };
	enum folder_result result;

	if (found.fd < 0 && errno == ENOENT && mkdir(path, 0755) == 0)
		found.fd = open(path, flags);
	result = compare(folder, &found);
	if (result == FOLDER_NEW && found.status.st_dev != folder->status.st_dev) {
		found.covered = folder->fd;
		folder->fd = -1;
	}
	folder_close(result == FOLDER_NEW ? folder : &found);
	if (result == FOLDER_NEW)
		*folder = found;
	return result;
}
