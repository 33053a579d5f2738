/* The languages of the screen and of Play. They are read with the config, and kept in memory. */
#pragma once

#include <jansson.h>

/* Returns an object of the sentences of each language, by its code. `config` is the config's path.
 */
json_t *languages_load(const char *config);
/*
 * Returns the `code` and the `sentences` of the first language that is there of a list such as
 * "fr-CA,en", or else English. English takes the place of any sentence that it lacks.
 */
json_t *languages_choose(const json_t *languages, const char *wanted);
