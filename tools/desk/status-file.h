/* Reads and saves simon-status.txt. */
#pragma once

#include "tools/shared/boot.h"

/*
 * Saves `text`. To spare the card, a text in which only the clock's time of day has changed is
 * saved only once after each power-on.
 */
void status_file_save(struct boot *boot, const char *text);
/* Copies to `out` what the saved file says under RECORDS. */
void status_file_copy_records(const struct boot *boot, FILE *out);
