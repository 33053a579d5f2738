#include <errno.h>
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
	if (finish(fd, (int)got) != 0) {
		free(text);
		return NULL;
	}
	text[*size] = '\0';
	return text;
}

static int write_whole(int folder, const char *name, const char *text)
{
	int fd = openat(folder, name, O_WRONLY | O_CREAT | O_TRUNC | O_NOFOLLOW | O_CLOEXEC, 0644);

	return finish(fd, fd < 0 || dprintf(fd, "%s", text) < 0 ? -1 : fsync(fd));
}

int file_update(int folder, const char *name, const char *text)
{
	char temporary[PATH_MAX + 8];
	size_t size;
	char *old = file_read(folder, name, strlen(text), &size);
	bool same = old && size == strlen(text) && strcmp(old, text) == 0;

	free(old);
	if (same)
		return 0;
	snprintf(temporary, sizeof(temporary), "%s.new", name);
	if (write_whole(folder, temporary, text) < 0 ||
	    renameat(folder, temporary, folder, name) < 0)
		return -1;
	return 1;
}

int file_append(int folder, const char *name, size_t keep, const char *text)
{
	int fd = openat(folder, name, O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0644);
	bool done = fd >= 0 && ftruncate(fd, (off_t)keep) == 0 && dprintf(fd, "%s", text) >= 0 &&
		    fsync(fd) == 0 && fsync(folder) == 0;

	return finish(fd, done ? 1 : -1);
}

int file_set_aside(int folder, const char *name, char aside[NAME_MAX])
{
	snprintf(aside, NAME_MAX, "%s.bad", name);
	for (int count = 2; faccessat(folder, aside, F_OK, 0) == 0; count++)
		snprintf(aside, NAME_MAX, "%s.bad%d", name, count);
	return errno == ENOENT ? renameat(folder, name, folder, aside) : -1;
}
