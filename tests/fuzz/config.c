/* Whatever is accepted prints as a config that means the same, less its secrets, and runs. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "config/presets.h"
#include "core/cabinet.h"
#include "tests/fuzz/fuzz.h"

static char *printed(const struct config *config, void (*print)(const struct config *, FILE *))
{
	char *text = NULL;
	size_t size;
	FILE *stream = open_memstream(&text, &size);

	print(config, stream);
	fclose(stream);
	return text;
}

static void play(const struct config *config)
{
	struct rulebook book;
	struct rules *preset_rules = presets_make_book(config, &book);
	struct cabinet cabinet;

	cabinet_init(&cabinet, &book, 1, 1, 0);
	cabinet_handle(&cabinet, &(struct event){ EVENT_RECORDS, RECORDS_READY,
						  .records = &(struct records){ .credits = 99 } });
	for (int i = 0; i < 40; i++) {
		struct deadline next = cabinet_deadline(&cabinet);
		struct event event = { EVENT_TIMER, .time = next.at, .deadline = next };

		if (i % 8 == 0 || next.at == NEVER)
			event = (struct event){ i % 16 ? EVENT_RELEASE : EVENT_PRESS, 0 };
		if (i % 8 == 7)
			event = (struct event){ EVENT_CLOCK, 30000000 + i * 997 };
		if (i % 8 == 5)
			event = (struct event){ EVENT_PRESET, i % (config->presets.count + 1) };
		cabinet_handle(&cabinet, &event);
	}
	free(preset_rules);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct diagnostics diagnostics = { .file = "fuzz" };
	struct config config;
	char *first, *second;

	if (!config_parse(&config, (const char *)data, size, &diagnostics)) {
		assert(diagnostics.first[0]);
		return 0;
	}
	play(&config);
	free(printed(&config, config_print_wiring));
	first = printed(&config, config_print);
	diagnostics.out = stderr;
	if (!config_parse(&config, first, strlen(first),
			  &(struct diagnostics){ .file = "printed" })) {
		config_parse(&config, first, strlen(first), &diagnostics);
		abort();
	}
	second = printed(&config, config_print);
	assert(strcmp(first, second) == 0 || strstr(first, " is set, and is not shown\n"));
	free(second);
	free(first);
	return 0;
}
