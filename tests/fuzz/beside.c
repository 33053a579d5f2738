/* The files beside simon.ini: a password that is accepted opens the set-up, and a language reads.
 */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "config/config.h"
#include "config/first-start.h"
#include "config/languages.h"
#include "tests/fuzz/fuzz.h"

static void save(const char *name, const uint8_t *data, size_t size)
{
	FILE *file = fopen(name, "we");

	assert(file);
	fwrite(data, 1, size, file);
	fclose(file);
}

static void check_sentence(void *context, const char *id, const char *sentence)
{
	assert(language_english(id) && !strchr(sentence, '\n'));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct config config;
	struct diagnostics diagnostics = { 0 };
	char *text;

	save(SETUP_FILE, data, size);
	save(LANGUAGE_FILE_PREFIX "it.txt", data, size);
	text = first_start_text("./simon.ini", &diagnostics);
	assert(text || diagnostics.first[0]);
	if (text) {
		assert(config_parse(&config, text, strlen(text), &(struct diagnostics){ "fuzz" }));
		assert(strlen(config.web.hotspot.password) >= 8);
		assert(strcmp(config.web.hotspot.password, config.web.admin_secret) == 0);
	}
	free(text);
	language_read("it", &(struct diagnostics){ "./simon.ini" }, check_sentence, NULL);
	return 0;
}
