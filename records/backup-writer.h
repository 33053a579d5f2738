/* Writes a backup; see backup.h. */
#pragma once

#include <stdio.h>

#include "records/reader.h"

/* `head` has the name, the date and the records. Returns false if the days cannot be read. */
bool backup_write(FILE *out, const json_t *head, struct reader *days);
