#pragma once

#include "core/base.h"

/*
 * Explains why there is no file at the absolute `path`, as "cause; fix". Returns false if the file
 * exists, or if there is nothing to say but that it is missing.
 */
bool explain_missing_file(const char *path, char *text, size_t size);
