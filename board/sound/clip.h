/*
 * A sound file as samples. The program simon-decode makes them, so that no file can crash the
 * daemon, and a cabinet with no files carries no codecs.
 */
#pragma once

#include <sys/types.h>

#include "core/base.h"

#define CLIP_PROBLEM_SIZE 160

struct clip {
	const int16_t *samples; /* NULL if there is none */
	int count;
};

struct decoding {
	pid_t child; /* 0 if none is running */
	int output;
};

/* With a `rate` of 0, the file is only checked. */
void clip_decode(struct decoding *decoding, const char *path, int rate);
/* Returns false if it is still running. Otherwise fills in `problem`, which is empty on success. */
bool clip_finish(struct decoding *decoding, bool wait, struct clip *clip,
		 char problem[CLIP_PROBLEM_SIZE]);
void clip_cancel(struct decoding *decoding);
void clip_free(struct clip *clip);
