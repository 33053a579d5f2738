/* Writing to the boot partition, so that a power cut can cost it nothing but some free space. */
#pragma once

#include <limits.h>
#include <stdio.h>

#include "core/base.h"

struct boot {
	const char *path;
	int folder;
	bool writing;
	bool remounted; /* it was read-only, and will be again */
	int error;	/* the errno of the first failure, or 0 */
};

/* Waits for the folder's lock, which every writer holds until boot_close(). */
bool boot_open(struct boot *boot, const char *path);
/* Returns false if anything has failed, which has been logged. */
bool boot_close(struct boot *boot);

/* Writes a file's contents, the same each time. Returns -1 with errno set if it has none to give.
 */
typedef int boot_writer(FILE *out, void *context);

bool boot_has(const struct boot *boot, const char *name);

/* These return whether it is done. */

/* Does not touch a file that has those contents already. */
bool boot_write(struct boot *boot, const char *name, boot_writer *writer, void *context);
/* The same for a text, which is saved with the line ends of Windows. */
bool boot_write_text(struct boot *boot, const char *name, const char *text);
bool boot_remove(struct boot *boot, const char *name);
bool boot_rename(struct boot *boot, const char *from, const char *to);
/* Renames a file to STEM.json, or STEM-2.json and so on, so that it overwrites nothing. */
bool boot_set_aside(struct boot *boot, const char *from, const char *stem, char to[PATH_MAX]);
