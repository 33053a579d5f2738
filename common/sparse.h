/*
 * Copies and clears large structs that are mostly zeros, such as the records. The kernel gives a
 * page memory only when it is first written, so these write only the parts that must change.
 */
#pragma once

#include <stddef.h>

void sparse_copy(void *to, const void *from, size_t size);
void sparse_clear(void *to, size_t size);
/* Returns a copy, or exits. The caller frees it. A copy on a stack would keep its pages. */
void *sparse_duplicate(const void *from, size_t size);
