#include <string.h>

#include "common/must.h"
#include "common/sparse.h"
#include "core/base.h"

#define PART ((size_t)1024)

void sparse_copy(void *to, const void *from, size_t size)
{
	for (size_t at = 0; at < size; at += PART) {
		size_t length = MIN(size - at, PART);

		if (memcmp((char *)to + at, (const char *)from + at, length) != 0)
			memcpy((char *)to + at, (const char *)from + at, length);
	}
}

void sparse_clear(void *to, size_t size)
{
	static const char zeros[PART];

	for (size_t at = 0; at < size; at += PART)
		sparse_copy((char *)to + at, zeros, MIN(size - at, PART));
}

void *sparse_duplicate(const void *from, size_t size)
{
	void *copy = must_alloc(size);

	sparse_copy(copy, from, size);
	return copy;
}
