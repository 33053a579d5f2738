/*
 * FAT has no journal. A directory entry that leads to free clusters, or to those of another entry,
 * can later cost some other file its data. So the table and the entries are made to reach the card
 * in an order that only ever leaves clusters that nothing leads to. In Linux:
 *
 *   - syncing the folder writes the table and any removed entry, but no file's size or start;
 *   - syncing a file writes those, and only then the table;
 *   - a file's clusters are not freed while it is open.
 */
#include <err.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "daemon/storage/days.h"
#include "daemon/storage/file.h"
#include "tools/desk/boot.h"

/* A name this short takes one entry, which is written in one piece. */
#define TEMPORARY "SIMON.TMP"

static int hold(struct boot *boot, const char *name)
{
	return openat(boot->folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

static void let_go(int fd)
{
	if (fd >= 0)
		close(fd);
}

static bool check(struct boot *boot, bool done, const char *name)
{
	if (!done)
		warn("cannot write %s in %s; check that it has room, and check the SD card", name,
		     boot->path);
	boot->failed |= !done;
	return done;
}

static bool remove_file(struct boot *boot, const char *name)
{
	int fd = hold(boot, name);
	bool done = fd >= 0 && unlinkat(boot->folder, name, 0) == 0 && fsync(boot->folder) == 0;

	let_go(fd);
	return done;
}

static void begin_writing(struct boot *boot)
{
	struct statvfs status;

	if (boot->writing)
		return;
	boot->writing = true;
	if (fstatvfs(boot->folder, &status) == 0 && (status.f_flag & ST_RDONLY))
		boot->remounted = mount(NULL, boot->path, NULL, MS_REMOUNT, NULL) == 0;
	remove_file(boot, TEMPORARY);
}

static bool move(struct boot *boot, const char *from, const char *to)
{
	int moved = hold(boot, from), replaced = hold(boot, to);
	bool done = check(boot,
			  renameat(boot->folder, from, boot->folder, to) == 0 &&
				  fsync(boot->folder) == 0 && fsync(moved) == 0,
			  to);

	let_go(moved);
	let_go(replaced);
	return done;
}

static bool write_bytes(struct boot *boot, const char *name, const char *bytes, size_t size)
{
	int fd;
	bool done;

	begin_writing(boot);
	fd = openat(boot->folder, TEMPORARY, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0644);
	errno = fd < 0 ? errno : ENOSPC; /* the cause of a short write */
	done = check(boot,
		     fd >= 0 && write(fd, bytes, size) == (ssize_t)size &&
			     fsync(boot->folder) == 0 && fsync(fd) == 0,
		     name);
	let_go(fd);
	if (done && move(boot, TEMPORARY, name))
		return true;
	remove_file(boot, TEMPORARY);
	return false;
}

void boot_write(struct boot *boot, const char *name, const char *text)
{
	size_t size;
	char *old = file_read(boot->folder, name, strlen(text), &size);

	if (!old || strcmp(old, text) != 0)
		write_bytes(boot, name, text, strlen(text));
	free(old);
}

/* By a copy, since for a moment in move() no entry leads to the file. */
bool boot_rename(struct boot *boot, const char *from, const char *to)
{
	size_t size;
	char *bytes = file_read(boot->folder, from, HISTORY_LIMIT, &size);
	bool done = check(boot, bytes, to) && write_bytes(boot, to, bytes, size) &&
		    check(boot, remove_file(boot, from), from);

	free(bytes);
	return done;
}

bool boot_open(struct boot *boot, const char *path)
{
	*boot = (struct boot){ path, open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) };
	return boot->folder >= 0;
}

bool boot_close(struct boot *boot)
{
	if (boot->writing)
		syncfs(boot->folder);
	close(boot->folder);
	if (boot->remounted && mount(NULL, boot->path, NULL, MS_REMOUNT | MS_RDONLY, NULL) < 0)
		warn("cannot make %s read-only again", boot->path);
	return !boot->failed;
}
