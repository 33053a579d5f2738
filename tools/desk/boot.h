/* Writing to the boot partition, so that a power cut can cost it nothing but some free space. */
#pragma once

#include "core/base.h"

struct boot {
	const char *path;
	int folder;
	bool writing;
	bool remounted; /* it was read-only, and will be again */
	bool failed;
};

bool boot_open(struct boot *boot, const char *path);
/* Returns false if anything has failed, which has been logged. */
bool boot_close(struct boot *boot);

/* Does not touch a file that has that text already. */
void boot_write(struct boot *boot, const char *name, const char *text);
/* Returns whether it is done. */
bool boot_rename(struct boot *boot, const char *from, const char *to);
