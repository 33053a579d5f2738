#include <stdlib.h>

#include "config/presets.h"
#include "tests/config/reader.h"

struct config config;
struct rulebook book;
char remarks[32768];
static struct rules *preset_rules;
static int errors;

bool read_bytes(const char *bytes, size_t size)
{
	struct diagnostics diagnostics = { .file = "f",
					   .out = fmemopen(remarks, sizeof(remarks), "w") };
	bool good;

	remarks[0] = '\0';
	good = config_parse(&config, bytes, size, &diagnostics);
	fclose(diagnostics.out);
	errors = diagnostics.errors;
	free(preset_rules);
	preset_rules = good ? presets_make_book(&config, &book) : NULL;
	return good;
}

bool read_text(const char *text)
{
	return read_bytes(text, strlen(text));
}

const char *printed(void (*print)(const struct config *, FILE *))
{
	static char text[16384];
	FILE *out = fmemopen(text, sizeof(text), "w");

	print(&config, out);
	fclose(out);
	return text;
}

void expect_setting(const char *text, const char *line)
{
	struct config first;
	char whole[256];

	ck_assert_msg(read_text(text), "%s was refused: %s", text, remarks);
	snprintf(whole, sizeof(whole), "\n%s\n", line);
	ck_assert_msg(strstr(printed(config_print), whole), "%s did not give %s", text, line);
	first = config;
	ck_assert_msg(read_text(printed(config_print)), "%s printed badly: %s", text, remarks);
	ck_assert_mem_eq(&first, &config, sizeof(config));
}

void expect_error(const char *text, const char *words)
{
	ck_assert_msg(!read_text(text), "%s was accepted", text);
	ck_assert_msg(errors == 1 && strstr(remarks, words), "%s gave: %s", text, remarks);
}

void expect_warning(const char *text, const char *words)
{
	ck_assert_msg(read_text(text), "%s was refused: %s", text, remarks);
	ck_assert_msg(strstr(remarks, "warning") && strstr(remarks, words), "%s gave: %s", text,
		      remarks);
}
