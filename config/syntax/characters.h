/* The special spaces, dashes and quotation marks that word processors and web pages insert. */
#pragma once

#include "core/base.h"

/*
 * Returns the plain form of the character at `text`, and stores its length in bytes in `length`.
 * The result is ' ', '-', '"' or '\'' for any form of those, 0 for an invisible character, and
 * otherwise the first byte. At the end of the text, both are 0.
 */
char plain_character(const char *text, int *length);
/* Replaces each character with its plain form, in place. Returns `text`. */
char *plain_text(char *text);
/* Returns the first character that is neither a space of any kind nor invisible. */
char *skip_blanks(const char *text);
/* Removes spaces of any kind and invisible characters from both ends, in place. */
char *trim_blanks(char *text);
