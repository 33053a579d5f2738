/* The collection periods as a report: the oldest first, and the open one last. */
#pragma once

#include "tools/shared/holdings.h"
#include "tools/shared/table.h"

/* In JSON, `earlier` has what the books counted before the first period that is listed. */
void periods_write(const struct holdings *holdings, enum table_form form, FILE *out);
