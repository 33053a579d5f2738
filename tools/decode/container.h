/*
 * Finds the sound within a file. libsndfile trusts the lengths that a file states, and is confused
 * by tags and padding. Real files have all of these wrong.
 */
#pragma once

#include <stddef.h>

#include "core/base.h"

/* A part of the file's private, writable copy. */
struct bytes {
	uint8_t *data;
	size_t size;
};

/* Returns what follows the first `count` bytes, which may be nothing. */
struct bytes bytes_after(struct bytes bytes, size_t count);
bool bytes_start_with(struct bytes bytes, const char *text);

/* Returns the file without the ID3 tags at its ends, which taggers add to any format. */
struct bytes container_strip_tags(struct bytes file);
/*
 * Writes the true lengths into the header of a WAV file, and returns its encoded samples. Refuses
 * a file that is cut short.
 */
struct bytes container_repair_wav(struct bytes file);
/*
 * An Ogg file is a chain of streams. Removes the first stream from `rest`, and returns it. Refuses
 * a file that is cut short or damaged.
 */
struct bytes container_next_ogg(struct bytes *rest);
