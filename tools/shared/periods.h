/* The collection periods as a report: the oldest first, and the open one last. */
#pragma once

#include "tools/shared/table.h"

/* `reply` is simond's, to `records`. Returns false, and writes nothing, if it holds no records. */
bool periods_write(const json_t *reply, enum table_form form, FILE *out);
