/* Lays each preset over the config, to check it and to give the core its rules. */
#pragma once

#include "config/schema/parser.h"

/* Checks each preset as a whole config. Call it last, when the rest has been resolved. */
void presets_check(struct parser *parser);
/* Fills in the book. It points into `config`, and into the returned memory, which the caller frees.
 */
struct rules *presets_make_book(const struct config *config, struct rulebook *book);
/* Writes the sections [preset easy] and [preset hard], for a set of games. */
void presets_print_easy_and_hard(uint32_t games, FILE *out);
