/* The state folder, held open and locked, and followed if a volume is mounted on it. */
#pragma once

#include <sys/stat.h>

#include "core/base.h"

enum folder_result {
	FOLDER_SAME,
	FOLDER_NEW,	  /* the path leads to another than before, which is now the open one */
	FOLDER_IN_USE,	  /* another process has its lock */
	FOLDER_UNMOUNTED, /* the path has fallen back to the root file system */
	FOLDER_FAILED,	  /* with errno set */
};

/* Set both descriptors to -1 first. */
struct folder {
	int fd;
	int covered; /* the folder that a volume has been mounted on, until its user closes it */
	struct stat status;
};

/* Makes it if need be. */
enum folder_result folder_follow(struct folder *folder, const char *path);
void folder_close(struct folder *folder);
