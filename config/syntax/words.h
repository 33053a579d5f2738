#pragma once

#include "core/base.h"

/* Compares two words, ignoring case and treating '-', '_' and ' ' as equal. */
bool same_word(const char *a, const char *b);
/* Reads digits and advances `text`. Returns -1 if there are none, and INT64_MAX on overflow. */
int64_t scan_number(const char **text);
/* Returns the edit distance. Swapping two adjacent letters counts as one edit. */
int word_distance(const char *a, const char *b);
