/* Writes the files of the config's folder, and words the result. */
#pragma once

#include "tools/admin/operations.h"

/* Replaces a file. A private one gets the config's owner and mode; others may be read by all. */
bool write_file(struct order *order, const char *name, const char *bytes, size_t size,
		bool is_private);
/* Returns the reply for the writes so far. */
json_t *write_result(const struct order *order);
