/*
 * FAT has no journal. A directory entry that leads to free clusters, or to those of another entry,
 * can later cost some other file its data. So the table and the entries are made to reach the card
 * in an order that only ever leaves clusters that nothing leads to. In Linux:
 *
 *   - syncing the folder writes the table and any removed entry, but no file's size or start;
 *   - syncing a file writes those, and only then the table;
 *   - a file's clusters are not freed while it is open.
 *
 * This order does not protect the folder itself while it grows. So the card image makes the folder
 * large in advance; see reserve_entries in image/lib.sh.
 */
#include <err.h>
#include <errno.h>
#include <sys/file.h>
#include <sys/mount.h>
#include <sys/statvfs.h>
#include <unistd.h>

#include "common/file.h"
#include "tools/shared/boot.h"

/* A name this short takes one entry, which is written in one piece. */
#define TEMPORARY "SIMON.TMP"
#define REMOUNT_TRIES 100
#define REMOUNT_PAUSE MS(50)

static int hold(struct boot *boot, const char *name)
{
	return openat(boot->folder, name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
}

static bool check(struct boot *boot, bool done, const char *name)
{
	if (!done && !boot->error)
		boot->error = errno ? errno : EIO;
	if (!done)
		warn("cannot write %s in %s; check that it has room, and check the SD card", name,
		     boot->path);
	return done;
}

static bool remove_file(struct boot *boot, const char *name)
{
	int fd = hold(boot, name);
	bool done = fd >= 0 && unlinkat(boot->folder, name, 0) == 0 && fsync(boot->folder) == 0;

	file_close(fd, 0);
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

	file_close(moved, 0);
	file_close(replaced, 0);
	return done;
}

static FILE *open_stream(struct boot *boot, const char *name, int flags)
{
	int fd = openat(boot->folder, name, flags | O_NONBLOCK | O_CLOEXEC, 0644);

	return fd < 0 ? NULL : fdopen(fd, flags & O_WRONLY ? "w" : "r");
}

static bool replace(struct boot *boot, const char *name, boot_writer *writer, void *context)
{
	FILE *out;
	bool done;

	begin_writing(boot);
	out = open_stream(boot, TEMPORARY, O_WRONLY | O_CREAT | O_EXCL);
	done = check(boot,
		     out && writer(out, context) == 0 && fflush(out) == 0 && !ferror(out) &&
			     fsync(boot->folder) == 0 && fsync(fileno(out)) == 0,
		     name);
	if (out)
		fclose(out);
	if (done && move(boot, TEMPORARY, name))
		return true;
	remove_file(boot, TEMPORARY);
	return false;
}

/* The write function of a stream that fails at the first byte that differs from the file `old`. */
static ssize_t compare(void *old, const char *bytes, size_t size)
{
	for (size_t i = 0; i < size; i++) {
		if (getc(old) != (unsigned char)bytes[i])
			return 0;
	}
	return (ssize_t)size;
}

static bool holds(struct boot *boot, const char *name, boot_writer *writer, void *context)
{
	FILE *old = open_stream(boot, name, O_RDONLY);
	FILE *out = old ? fopencookie(old, "w", (cookie_io_functions_t){ .write = compare }) : NULL;
	bool same = out && writer(out, context) == 0 && fflush(out) == 0 && !ferror(out) &&
		    getc(old) == EOF;

	if (out)
		fclose(out);
	if (old)
		fclose(old);
	return same;
}

bool boot_has(const struct boot *boot, const char *name)
{
	return faccessat(boot->folder, name, F_OK, 0) == 0 || errno != ENOENT;
}

bool boot_write(struct boot *boot, const char *name, boot_writer *writer, void *context)
{
	return holds(boot, name, writer, context) || replace(boot, name, writer, context);
}

static int write_text(FILE *out, void *text)
{
	for (const char *at = text; *at; at++) {
		if (*at == '\n')
			fputc('\r', out);
		fputc(*at, out);
	}
	return 0;
}

bool boot_write_text(struct boot *boot, const char *name, const char *text)
{
	return boot_write(boot, name, write_text, (char *)text);
}

bool boot_remove(struct boot *boot, const char *name)
{
	begin_writing(boot);
	return check(boot, remove_file(boot, name), name);
}

static int write_copy(FILE *out, void *original)
{
	char block[BUFSIZ];
	size_t size;

	while (!ferror(out) && (size = fread(block, 1, sizeof(block), original)))
		fwrite(block, 1, size, out);
	return ferror(original) ? -1 : 0;
}

/* Renames by copying, because during move() there is a moment when the file has no name. */
bool boot_rename(struct boot *boot, const char *from, const char *to)
{
	FILE *original = open_stream(boot, from, O_RDONLY);
	bool copied = check(boot, original, to) && replace(boot, to, write_copy, original);

	if (original)
		fclose(original);
	return copied && boot_remove(boot, from);
}

bool boot_set_aside(struct boot *boot, const char *from, const char *stem, char to[PATH_MAX])
{
	return check(boot, file_unused_name(boot->folder, stem, ".json", to) == 0, to) &&
	       boot_rename(boot, from, to);
}

bool boot_open(struct boot *boot, const char *path)
{
	*boot = (struct boot){ path, open(path, O_RDONLY | O_DIRECTORY | O_CLOEXEC) };
	return boot->folder >= 0 && flock(boot->folder, LOCK_EX) == 0;
}

/* The kernel answers EBUSY while a file that was replaced is still open in another program. */
static bool make_read_only(const struct boot *boot)
{
	for (int left = REMOUNT_TRIES; left; left--) {
		if (mount(NULL, boot->path, NULL, MS_REMOUNT | MS_RDONLY, NULL) == 0)
			return true;
		if (errno != EBUSY)
			break;
		usleep(REMOUNT_PAUSE);
	}
	return false;
}

bool boot_close(struct boot *boot)
{
	if (boot->writing)
		syncfs(boot->folder);
	if (boot->remounted && !make_read_only(boot))
		warn("cannot make %s read-only again", boot->path);
	/* This releases the lock, so it comes after the remount. */
	close(boot->folder);
	return !boot->error;
}
