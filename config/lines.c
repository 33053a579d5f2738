#include <string.h>

#include "common/must.h"
#include "config/lines.h"
#include "config/schema/parser.h"
#include "config/schema/preset-section.h"
#include "config/syntax/characters.h"
#include "config/syntax/decode.h"

/* simond --check writes this comment after a pin. */
#define PIN_COMMENT "; header pin"

struct scanner {
	struct parser parser; /* must be first: parser_style() is given this struct */
	struct config_line *line;
	const char **starts; /* of each line in the text that is being parsed */
};

static void on_section(void *context, int number, const char *name)
{
	struct scanner *scanner = context;

	parser_section(scanner, number, name);
	scanner->line[number - 1].section = scanner->parser.section;
	scanner->line[number - 1].pad = scanner->parser.pad;
}

static void on_setting(void *context, const struct ini_setting *setting)
{
	struct scanner *scanner = context;
	const struct key *key = parser_key(&scanner->parser, setting->name);
	struct config_line *line = &scanner->line[setting->line - 1];
	const char *start = scanner->starts[setting->line - 1];

	if (!key)
		return;
	line->section = key->section;
	line->pad = scanner->parser.pad;
	line->key = key;
	line->value = must_format("%s", setting->value);
	line->start = (size_t)(setting->start - start);
	line->end = (size_t)(setting->end - start);
}

bool lines_read(struct lines *lines, const char *bytes, size_t size)
{
	static struct config unused;
	struct diagnostics diagnostics = { .file = "" };
	char *text = config_decode(bytes, size, &diagnostics);
	const char *at = text;
	struct scanner scanner;

	*lines = (struct lines){ .has_crlf = memchr(bytes, '\r', size) };
	if (!text)
		return false;
	lines->count = 1;
	for (const char *each = text; *each; each++)
		lines->count += *each == '\n';
	scanner.line = lines->line = must_alloc((size_t)lines->count * sizeof(*lines->line));
	scanner.starts = must_alloc((size_t)lines->count * sizeof(*scanner.starts));
	for (int i = 0; i < lines->count; at += strlen(lines->line[i++].text) + 1) {
		scanner.starts[i] = at;
		lines->line[i].text = must_format("%.*s", (int)strcspn(at, "\n"), at);
	}
	parser_init(&scanner.parser, &unused, &diagnostics);
	ini_read(text, &(struct ini_handler){ on_section, on_setting, &scanner, parser_style },
		 &diagnostics);
	lines->presets = unused.presets;
	parser_destroy(&scanner.parser);
	free((void *)scanner.starts);
	free(text);
	return true;
}

static void free_line(struct config_line *line)
{
	free(line->text);
	free(line->value);
}

void lines_free(struct lines *lines)
{
	for (int i = 0; i < lines->count; i++)
		free_line(&lines->line[i]);
	free(lines->line);
	*lines = (struct lines){ 0 };
}

char *lines_bytes(const struct lines *lines, size_t *size)
{
	const char *line_end = lines->has_crlf ? "\r\n" : "\n";
	char *bytes;
	FILE *out = must_stream(&bytes, size);

	for (int i = 0; i < lines->count; i++)
		fprintf(out, "%s%s", i ? line_end : "", lines->line[i].text);
	fclose(out);
	return bytes;
}

const char *lines_section(const struct lines *lines, const struct key *key, int pad,
			  char name[SECTION_SIZE])
{
	if (!key_of_preset(key))
		return key_section(key, pad, name);
	snprintf(name, SECTION_SIZE, PRESET_SECTION " %s", lines->presets.name[pad]);
	return name;
}

const struct key *lines_key(struct lines *lines, const char *section, const char *name, int *pad,
			    char why[WHY_SIZE])
{
	const char *preset = preset_section_name(section);

	strcpy(why, "a change needs a known section and key; load the page again");
	if (preset)
		return (*pad = preset_add(&lines->presets, preset, why)) > 0 ? preset_key(name)
									     : NULL;
	FOR_EACH_KEY(key) {
		for (*pad = 0; strcmp(name, key->name) == 0 && *pad < key_fields(key); ++*pad) {
			if (strcmp(section, key_section(key, *pad, (char[SECTION_SIZE]){ 0 })) == 0)
				return key;
		}
	}
	return NULL;
}

const struct config_line *lines_find(const struct lines *lines, const struct key *key, int pad)
{
	for (int i = 0; i < lines->count; i++) {
		if (lines->line[i].key == key && lines->line[i].pad == pad)
			return &lines->line[i];
	}
	return NULL;
}

const struct config_line *lines_at(const struct lines *lines, int number)
{
	bool exists = number >= 1 && number <= lines->count;

	return exists && lines->line[number - 1].key ? &lines->line[number - 1] : NULL;
}

/* Takes over the texts of `line`, and puts it before the line at `index`. */
static void insert(struct lines *lines, int index, struct config_line line)
{
	lines->line = reallocarray(lines->line, (size_t)++lines->count, sizeof(line));
	must(lines->line ? 0 : -1, "realloc");
	memmove(&lines->line[index + 1], &lines->line[index],
		(size_t)(lines->count - 1 - index) * sizeof(line));
	lines->line[index] = line;
}

/* Takes over `text`, which sets no key. */
static void replace(struct config_line *line, char *text)
{
	free_line(line);
	memset(line, 0, sizeof(*line));
	line->text = text;
}

/* Returns what follows a setting's value, without a comment that a new pin would make false. */
static const char *comment_of(const struct config_line *line)
{
	const char *rest = line->text + line->end;

	return strncmp(skip_blanks(rest), PIN_COMMENT, strlen(PIN_COMMENT)) == 0 ? "" : rest;
}

static void remove_setting(struct lines *lines, struct config_line *line)
{
	const char *comment = skip_blanks(comment_of(line));

	if (*comment || line == &lines->line[lines->count - 1]) {
		replace(line, must_format("%s", comment));
		return;
	}
	free_line(line);
	memmove(line, line + 1, (size_t)(&lines->line[--lines->count] - line) * sizeof(*line));
}

static bool is_in_preset(const struct config_line *line, int preset)
{
	return line->section && strcmp(line->section, PRESET_SECTION) == 0 && line->pad == preset;
}

static void remove_preset_if_empty(struct lines *lines, int preset)
{
	for (int i = 0; i < lines->count; i++) {
		if (lines->line[i].key && is_in_preset(&lines->line[i], preset))
			return;
	}
	for (int i = lines->count - 1; i >= 0; i--) {
		if (!is_in_preset(&lines->line[i], preset))
			continue;
		lines->line[i].end = strlen(lines->line[i].text);
		remove_setting(lines, &lines->line[i]);
		if (i && !*lines->line[i - 1].text && !*lines->line[i].text)
			remove_setting(lines, &lines->line[i - 1]);
	}
}

/* A new key goes below the last one of its section. A new section goes at the end of the file. */
static void add_setting(struct lines *lines, struct config_line setting)
{
	const struct key *key = setting.key;
	char name[SECTION_SIZE];

	for (int i = lines->count - 1; i >= 0; i--) {
		const struct config_line *line = &lines->line[i];

		if (line->section && strcmp(line->section, key->section) == 0 &&
		    line->pad == setting.pad) {
			insert(lines, i + 1, setting);
			return;
		}
	}
	if (*lines->line[lines->count - 1].text)
		insert(lines, lines->count, (struct config_line){ must_alloc(1) });
	if (lines->count > 1)
		insert(lines, lines->count - 1, (struct config_line){ must_alloc(1) });
	insert(lines, lines->count - 1,
	       (struct config_line){
		       must_format("[%s]", lines_section(lines, key, setting.pad, name)),
		       key->section, setting.pad });
	insert(lines, lines->count - 1, setting);
}

/* Takes over `text`. If that line sets the key to exactly `value`, fills in `line` and returns
 * true. */
static bool reads_back(char *text, const char *section, const struct key *key, const char *value,
		       struct config_line *line)
{
	char *file = must_format("[%s]\n%s", section, text);
	struct lines trial;
	bool same = lines_read(&trial, file, strlen(file)) && trial.count == 2 &&
		    trial.line[1].key == key && strcmp(trial.line[1].value, value) == 0;

	if (same)
		*line = trial.line[--trial.count];
	lines_free(&trial);
	free(file);
	free(text);
	return same;
}

bool lines_set(struct lines *lines, const struct key *key, int pad, const char *value)
{
	/* The line's comment may look like a part of the new value. Quotes and a gap settle that.
	 */
	static const struct {
		const char *quote, *gap;
	} forms[] = { { "", "" }, { "\"", "" }, { "'", "" }, { "\"", " " }, { "'", " " } };
	struct config_line *old = (struct config_line *)lines_find(lines, key, pad), new;
	char section[SECTION_SIZE], *start;
	bool written = false;

	if (!*value && old)
		remove_setting(lines, old);
	if (!*value && key_of_preset(key))
		remove_preset_if_empty(lines, pad);
	if (!*value)
		return true;
	start = old ? must_format("%.*s", (int)old->start, old->text)
		    : must_format("%s = ", key->name);
	for (int i = 0; i < LENGTH(forms) && !written; i++)
		written = reads_back(must_format("%s%s%s%s%s%s", start, forms[i].quote, value,
						 forms[i].quote, forms[i].gap,
						 old ? comment_of(old) : ""),
				     lines_section(lines, key, pad, section), key, value, &new);
	new.pad = pad;
	free(start);
	if (written && old) {
		free_line(old);
		*old = new;
	} else if (written) {
		add_setting(lines, new);
	}
	return written;
}

void lines_disable(struct lines *lines, int number)
{
	struct config_line *line = &lines->line[number - 1];

	replace(line, must_format("; %s", line->text));
}
