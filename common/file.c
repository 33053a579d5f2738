#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/file.h"

int file_close(int fd, int result)
{
	int error = errno;

	if (fd >= 0)
		close(fd);
	errno = error;
	return result;
}

char *file_read(int folder, const char *name, size_t limit, size_t *size)
{
	int fd = openat(folder, name, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	char *text = fd < 0 ? NULL : malloc(limit + 1);
	ssize_t got = -1;

	/* A bad sector first shows as a short read, which must not pass for a short file. */
	for (*size = 0; text && *size <= limit; *size += (size_t)got) {
		got = read(fd, text + *size, limit + 1 - *size);
		if (got <= 0)
			break;
	}
	if (got > 0)
		errno = EFBIG;
	if (file_close(fd, (int)got) != 0) {
		free(text);
		return NULL;
	}
	text[*size] = '\0';
	return text;
}

#define TEMPORARY_SIZE (PATH_MAX + 8)

static const char *temporary_name(char temporary[TEMPORARY_SIZE], const char *name)
{
	snprintf(temporary, TEMPORARY_SIZE, "%s.new", name);
	return temporary;
}

int file_discard(int folder, const char *name, int fd)
{
	int error = errno;

	unlinkat(folder, temporary_name((char[TEMPORARY_SIZE]){ 0 }, name), 0);
	errno = error;
	return file_close(fd, -1);
}

int file_prepare(int folder, const char *name, const char *text)
{
	int fd = openat(folder, temporary_name((char[TEMPORARY_SIZE]){ 0 }, name),
			O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0644);

	if (fd < 0 || dprintf(fd, "%s", text) < 0 ||
	    sync_file_range(fd, 0, 0, SYNC_FILE_RANGE_WRITE | SYNC_FILE_RANGE_WAIT_AFTER) < 0)
		return file_discard(folder, name, fd);
	return fd;
}

int file_commit(int folder, const char *name, int fd)
{
	if (file_close(fd, fd < 0 ? -1 : fsync(fd)) < 0 ||
	    renameat(folder, temporary_name((char[TEMPORARY_SIZE]){ 0 }, name), folder, name) < 0)
		return file_discard(folder, name, -1);
	return 0;
}

int file_replace(int folder, const char *name, const char *text)
{
	return file_commit(folder, name, file_prepare(folder, name, text));
}

int file_update(int folder, const char *name, const char *text)
{
	size_t size;
	char *old = file_read(folder, name, strlen(text), &size);
	bool same = old && size == strlen(text) && strcmp(old, text) == 0;

	free(old);
	if (same)
		return 0;
	return file_replace(folder, name, text) < 0 ? -1 : 1;
}

int file_unused_name(int folder, const char *stem, const char *ending, char name[PATH_MAX])
{
	bool is_type = strcmp(ending, ".json") == 0;

	snprintf(name, PATH_MAX, "%s%s", stem, ending);
	for (int number = 2; faccessat(folder, name, F_OK, 0) == 0; number++)
		snprintf(name, PATH_MAX, "%s%s%d%s", stem, is_type ? "-" : ending, number,
			 is_type ? ending : "");
	return errno == ENOENT ? 0 : -1;
}

int file_set_aside(int folder, const char *name, const char *ending)
{
	char aside[PATH_MAX];

	if (file_unused_name(folder, name, ending, aside) < 0)
		return -1;
	return renameat(folder, name, folder, aside);
}

const char *file_fix(int error)
{
	if (error == ENOSPC || error == EDQUOT)
		return "free some space";
	if (error == EROFS)
		return "mount it read-write; if it turned read-only by itself, replace the SD card";
	return "check that simond's user may use it, and check the SD card";
}
