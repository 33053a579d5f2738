/*
 * The sentences that players read. A language is a text file of `id = sentence` lines, with the
 * syntax of simon.ini. Those in languages/ are built in, and the owner's lie beside simon.ini.
 */
#pragma once

#include "config/diagnostics.h"
#include "config/network.h"

#define MAX_LANGUAGES 16
#define LANGUAGE_FILE_PREFIX "simon-language-"

struct languages {
	int count;
	char code[MAX_LANGUAGES][LANGUAGE_SIZE];
};

typedef void sentence_handler(void *context, const char *id, const char *sentence);

/* Returns the built-in English sentence, or NULL if there is no such id. */
const char *language_english(const char *id);
/* Returns whether the text is a code such as fr or pt-br, in either case. */
bool language_is_code(const char *text);
/* Returns whether the name is that of an owner's language file, and gives its code. */
bool language_of_file(const char *name, char code[LANGUAGE_SIZE]);
/* Lists the built-in languages, and those beside the config at `path`. */
struct languages languages_list(const char *path);
/*
 * Hands over the built-in sentences of a language, and then the owner's, which replace them. Each
 * problem of the owner's file is a warning. diagnostics->file is the path of the config.
 */
void language_read(const char *code, struct diagnostics *diagnostics, sentence_handler *handler,
		   void *context);
