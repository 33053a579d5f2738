#include <ctype.h>
#include <string.h>

#include "config/languages.h"
#include "protocol/message.h"
#include "tools/web/languages.h"

static void keep(void *sentences, const char *id, const char *sentence)
{
	json_object_set_new(sentences, id, json_text(sentence));
}

json_t *languages_load(const char *config)
{
	struct languages known = languages_list(config);
	json_t *languages = json_object();

	for (int i = 0; i < known.count; i++) {
		json_t *sentences = json_object();

		language_read(known.code[i], &(struct diagnostics){ config }, keep, sentences);
		json_object_set_new(languages, known.code[i], sentences);
	}
	return languages;
}

/* Writes the code of the first language of the list that is there, with or without its region. */
static void find(const json_t *languages, const char *wanted, char code[LANGUAGE_SIZE])
{
	for (; *wanted; wanted += strcspn(wanted, ","), wanted += *wanted == ',') {
		size_t length = MIN(strcspn(wanted, ","), LANGUAGE_SIZE - 1);

		for (code[length] = '\0'; length--;)
			code[length] = (char)tolower((unsigned char)wanted[length]);
		if (!json_object_get(languages, code))
			code[strcspn(code, "-")] = '\0';
		if (json_object_get(languages, code))
			return;
	}
	strcpy(code, "en");
}

json_t *languages_choose(const json_t *languages, const char *wanted)
{
	json_t *sentences = json_copy(json_object_get(languages, "en"));
	char code[LANGUAGE_SIZE];

	find(languages, wanted ? wanted : "", code);
	json_object_update(sentences, json_object_get(languages, code));
	return json_pack("{sb ss so}", "ok", true, "code", code, "sentences", sentences);
}
