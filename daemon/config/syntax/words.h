#pragma once

#include "core/base.h"

/* Ignoring case, and taking '-', '_' and ' ' as one. */
bool same_word(const char *a, const char *b);
/* Reads digits and moves past them. Too many give INT64_MAX, and none give -1. */
int64_t scan_number(const char **text);
/* Edits from one word to the other; swapping two neighbours is one. */
int word_distance(const char *a, const char *b);
