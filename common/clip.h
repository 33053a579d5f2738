/*
 * A clip is a decoded sound file. A child process, simon-decode, does the decoding. So a bad file
 * cannot crash the daemon, and a cabinet with no sound files loads no codecs.
 */
#pragma once

#include <sys/types.h>

#include "core/base.h"

#define CLIP_PROBLEM_SIZE 160

struct clip {
	const int16_t *samples; /* NULL if there is no clip */
	int count;
};

struct decoding {
	pid_t child;   /* 0 if no decoder is running */
	int output;    /* a memfd that receives the samples, or the error message */
	bool may_pass; /* set by clip_finish(): it failed, and the file may not be the cause */
};

/* Starts decoding a file. With a `rate` of 0, the file is only checked. */
void clip_decode(struct decoding *decoding, const char *path, int rate);
/*
 * Collects the result. Without `wait`, returns false if the decoder is still running. Otherwise
 * fills in `clip`, which the caller frees, and `problem`, which is empty on success.
 */
bool clip_finish(struct decoding *decoding, bool wait, struct clip *clip,
		 char problem[CLIP_PROBLEM_SIZE]);
void clip_cancel(struct decoding *decoding);
void clip_free(struct clip *clip);
