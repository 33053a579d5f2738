#include <string.h>

#include "common/must.h"
#include "common/text.h"
#include "config/lines.h"
#include "config/schema/parser.h"
#include "config/syntax/characters.h"
#include "config/syntax/decode.h"

struct scanner {
	struct parser parser; /* must be first: parser_style() is given this struct */
	struct lines *lines;
};

static void add_entry(struct scanner *scanner, const struct key *key, int number, const char *value)
{
	struct lines *lines = scanner->lines;

	lines->entry[lines->count++] =
		(struct entry_line){ scanner->parser.section, scanner->parser.pad, key, number,
				     value };
}

static void on_section(void *scanner, int number, const char *name)
{
	parser_section(scanner, number, name);
	add_entry(scanner, NULL, number, NULL);
}

static void on_setting(void *scanner, const struct ini_setting *setting)
{
	const struct key *key = parser_key(scanner, setting->name);

	if (key)
		add_entry(scanner, key, setting->line, setting->value);
}

bool lines_read(struct lines *lines, const char *bytes, size_t size)
{
	static struct config unused;
	struct diagnostics diagnostics = { .file = "" };
	struct scanner scanner = { .lines = lines };
	char *text = config_decode(bytes, size, &diagnostics);
	size_t count = 1;

	if (!text)
		return false;
	for (const char *at = text; *at; at++)
		count += *at == '\n';
	lines_free(lines);
	*lines = (struct lines){ text, strcpy(must_alloc(strlen(text) + 1), text),
				 must_alloc(count * sizeof(*lines->entry)) };
	parser_init(&scanner.parser, &unused, &diagnostics);
	ini_read(lines->parsed,
		 &(struct ini_handler){ on_section, on_setting, &scanner, parser_style },
		 &diagnostics);
	parser_destroy(&scanner.parser);
	return true;
}

void lines_free(struct lines *lines)
{
	free(lines->text);
	free(lines->parsed);
	free(lines->entry);
	*lines = (struct lines){ 0 };
}

const struct entry_line *lines_find(const struct lines *lines, const struct key *key, int pad)
{
	for (int i = 0; i < lines->count; i++) {
		if (lines->entry[i].key == key && lines->entry[i].pad == pad)
			return &lines->entry[i];
	}
	return NULL;
}

const struct entry_line *lines_at(const struct lines *lines, int number)
{
	for (int i = 0; i < lines->count; i++) {
		if (lines->entry[i].key && lines->entry[i].number == number)
			return &lines->entry[i];
	}
	return NULL;
}

static const char *line_start(const struct lines *lines, int number)
{
	const char *at = lines->text;

	while (--number > 0 && strchr(at, '\n'))
		at = strchr(at, '\n') + 1;
	return at;
}

/* Makes `out` a reading of `lines` in which the text from `from` up to `to` is replaced. */
__attribute__((format(printf, 5, 6))) static void splice(struct lines *out,
							 const struct lines *lines,
							 const char *from, const char *to,
							 const char *format, ...)
{
	va_list arguments;
	char *text;
	size_t size;
	FILE *stream = must_stream(&text, &size);

	fwrite(lines->text, 1, (size_t)(from - lines->text), stream);
	va_start(arguments, format);
	vfprintf(stream, format, arguments);
	va_end(arguments);
	fputs(to, stream);
	fclose(stream);
	lines_read(out, text, size);
	free(text);
}

/* Finds where the value of a line begins and ends in the text, with its quotes. */
static void find_value(const struct lines *lines, const struct entry_line *entry,
		       const char **start, const char **end)
{
	const char *inside = lines->text + (entry->value - lines->parsed);

	*start = MIN(skip_blanks(strpbrk(line_start(lines, entry->number), "=:") + 1), inside);
	*end = inside + strlen(entry->value);
	if (*start < inside)
		*end += text_character(*end);
}

static void remove_setting(struct lines *lines, const struct entry_line *entry)
{
	const char *start, *end;

	find_value(lines, entry, &start, &end);
	end = skip_blanks(end);
	splice(lines, lines, line_start(lines, entry->number), end + (*end == '\n'), "%s", "");
}

/* A new key goes below the last one of its section. */
static void add_setting(struct lines *out, const struct lines *lines, const struct key *key,
			int pad, const char *value)
{
	const char *at = strchr(lines->text, '\0');
	int last = 0;

	for (const struct entry_line *each = lines->entry; each < lines->entry + lines->count;
	     each++) {
		if (strcmp(each->section, key->section) == 0 && each->pad == pad)
			last = each->number;
	}
	if (last) {
		at = strchrnul(line_start(lines, last), '\n');
		splice(out, lines, at, at, "\n%s = %s", key->name, value);
	} else {
		splice(out, lines, at, at, "%s[%s]\n%s = %s\n",
		       at == lines->text ? ""
		       : at[-1] == '\n'	 ? "\n"
					 : "\n\n",
		       key_section(key, pad, (char[SECTION_SIZE]){ 0 }), key->name, value);
	}
}

static bool try_to_set(struct lines *lines, const struct key *key, int pad, const char *value,
		       const char *quote, const char *gap)
{
	const struct entry_line *entry = lines_find(lines, key, pad);
	char written[INI_SETTING_LIMIT + 8];
	struct lines edited = { 0 };
	const char *start, *end;

	snprintf(written, sizeof(written), "%s%s%s%s", quote, value, quote, gap);
	if (entry) {
		find_value(lines, entry, &start, &end);
		splice(&edited, lines, start, end, "%s", written);
	} else {
		add_setting(&edited, lines, key, pad, written);
	}
	entry = lines_find(&edited, key, pad);
	if (!entry || strcmp(entry->value, value) != 0) {
		lines_free(&edited);
		return false;
	}
	lines_free(lines);
	*lines = edited;
	return true;
}

bool lines_set(struct lines *lines, const struct key *key, int pad, const char *value)
{
	const char *quote = ini_quote(value);

	if (!*value && lines_find(lines, key, pad))
		remove_setting(lines, lines_find(lines, key, pad));
	if (!*value)
		return true;
	/* The line's comment may look like a part of the new value. Quotes and a gap settle that.
	 */
	return try_to_set(lines, key, pad, value, "", "") ||
	       (quote && try_to_set(lines, key, pad, value, quote, "")) ||
	       try_to_set(lines, key, pad, value, "\"", "  ") ||
	       try_to_set(lines, key, pad, value, "'", "  ");
}

void lines_disable(struct lines *lines, int number)
{
	const char *at = line_start(lines, number);

	splice(lines, lines, at, at, "; ");
}
