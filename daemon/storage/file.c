#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "daemon/storage/file.h"

/* Closes the file, and passes on `result` with its errno. */
static int finish(int fd, int result)
{
	int error = errno;

	if (fd >= 0)
		close(fd);
	errno = error;
	return result;
}

char *file_read(const char *path, size_t *size)
{
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);
	char *text = fd < 0 ? NULL : malloc(FILE_LIMIT + 1);
	int got = finish(fd, text ? (int)read(fd, text, FILE_LIMIT + 1) : -1);

	if (got > FILE_LIMIT)
		errno = EFBIG;
	if (got < 0 || got > FILE_LIMIT) {
		free(text);
		return NULL;
	}
	text[got] = '\0';
	*size = (size_t)got;
	return text;
}

static int write_whole(const char *path, const char *text)
{
	int fd = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0644);

	return finish(fd, fd < 0 || dprintf(fd, "%s", text) < 0 ? -1 : fsync(fd));
}

/* A rename is lasting only once its folder is. */
static int sync_folder_of(const char *path)
{
	char copy[PATH_MAX];
	int fd;

	snprintf(copy, sizeof(copy), "%s", path);
	fd = open(dirname(copy), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
	return finish(fd, fd < 0 ? -1 : fsync(fd));
}

int file_update(const char *path, const char *text)
{
	char temporary[PATH_MAX + 8];
	size_t size;
	char *old = file_read(path, &size);
	bool same = old && size == strlen(text) && strcmp(old, text) == 0;

	free(old);
	if (same)
		return 0;
	snprintf(temporary, sizeof(temporary), "%s.new", path);
	if (write_whole(temporary, text) < 0 || rename(temporary, path) < 0)
		return -1;
	return sync_folder_of(path);
}

int file_set_aside(const char *path)
{
	char aside[PATH_MAX + 16];

	snprintf(aside, sizeof(aside), "%s.bad", path);
	for (int count = 2; access(aside, F_OK) == 0; count++)
		snprintf(aside, sizeof(aside), "%s.bad%d", path, count);
	return rename(path, aside) == 0 || errno == ENOENT ? 0 : -1;
}
