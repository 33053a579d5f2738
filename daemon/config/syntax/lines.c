/*
 * Feeds inih one clean line at a time. Left to itself it would join an indented line to the one
 * before, parse the tail of a long comment as a setting, keep quotes and '#' comments in values,
 * and say nothing of an empty section.
 */
#include <ctype.h>
#include <ini.h>
#include <string.h>

#include "daemon/config/diagnostics.h"
#include "daemon/log.h"

/* Control characters are refused in a setting, so these cannot be mistaken for the file's own. */
#define SEMICOLON '\1' /* stands in for one between quotes */
#define ROLL_CALL "\2" /* a key fed after each section line, to make inih report the section */

struct reader {
	struct parser *parser;
	char *rest;
	int line;
	bool section_fed;
	bool unanswered; /* inih has not called back for the last line: it could not parse it */
	struct place place;
};

static char *trim(char *text)
{
	size_t length;

	text += strspn(text, " ");
	for (length = strlen(text); length && text[length - 1] == ' ';)
		text[--length] = '\0';
	return text;
}

static bool is_quote(char character)
{
	return character == '"' || character == '\'';
}

/* Cuts off the comment, and the quotes stay for take(). */
static char *strip(char *line)
{
	char *at = line + strcspn(line, "=:;#");

	if (*at == '=' || *at == ':') {
		char *closing;

		at += 1 + strspn(at + 1, " ");
		closing = is_quote(*at) ? strchr(at + 1, *at) : NULL;
		for (; closing && at < closing; at++) {
			if (*at == ';')
				*at = SEMICOLON;
		}
		/* As in "color = #ff8000" */
		if (at[0] == '#' && isalnum((unsigned char)at[1]))
			at++;
	}
	at[strcspn(at, ";#")] = '\0';
	return trim(line);
}

static bool printable(const char *text)
{
	while (*text && text_character(text))
		text += text_character(text);
	return !*text;
}

/* Returns the line as inih should see it, or "" if it has nothing to see. */
static const char *clean(struct reader *reader, char *line)
{
	struct diagnostics *diagnostics = reader->parser->diagnostics;
	size_t length;

	line = trim(line);
	if (*line == ';' || *line == '#')
		return "";
	if (!printable(line)) {
		diagnose_error(diagnostics, reader->line,
			       "the line holds a control character; type it again");
		return "";
	}
	line = strip(line);
	length = strlen(line);
	if (length > CONFIG_SETTING_LIMIT) {
		diagnose_error(diagnostics, reader->line,
			       "the setting is %zu bytes long; shorten it to %d", length,
			       CONFIG_SETTING_LIMIT);
		return "";
	}
	if (*line == '[' && strchr(line, ']') != &line[length - 1]) {
		diagnose_error(
			diagnostics, reader->line,
			"'%.60s' is not a section line; write a name alone in brackets, such as "
			"[classic]",
			line);
		reader->place.section = "";
		return "";
	}
	return line;
}

static char *next_line(char *buffer, int size, void *stream)
{
	struct reader *reader = stream;
	const char *line = ROLL_CALL "=";

	if (reader->unanswered)
		diagnose_error(
			reader->parser->diagnostics, reader->line,
			"the line is not a setting; write key = value, or begin a comment with ;");
	if (!reader->section_fed) {
		if (!reader->rest)
			return NULL;
		reader->line++;
		line = clean(reader, strsep(&reader->rest, "\n"));
	}
	reader->section_fed = line[0] == '[';
	reader->unanswered = line[0] && line[0] != '[';
	snprintf(buffer, (size_t)size, "%s\n", line);
	return buffer;
}

static int take(void *user, const char *section, const char *name, const char *value)
{
	struct reader *reader = user;
	char copy[CONFIG_SETTING_LIMIT + 1], *text = copy;
	size_t length = (size_t)snprintf(copy, sizeof(copy), "%s", value);

	reader->unanswered = false;
	if (strcmp(name, ROLL_CALL) == 0) {
		snprintf(copy, sizeof(copy), "%s", section);
		reader->place = config_find_section(reader->parser, reader->line, trim(copy));
		return 1;
	}
	for (char *at = copy; (at = strchr(at, SEMICOLON));)
		*at = ';';
	if (length >= 2 && is_quote(copy[0]) && copy[length - 1] == copy[0]) {
		copy[length - 1] = '\0';
		text = trim(copy + 1);
	}
	config_assign(reader->parser, reader->line, reader->place, name, text);
	return 1;
}

void config_take_lines(struct parser *parser, char *text)
{
	struct reader reader = { .parser = parser, .rest = text };

	ini_parse_stream(next_line, &reader, take, &reader);
}
