/* No error here quotes the line, because the line may hold a secret. */
#include <ctype.h>
#include <string.h>

#include "common/text.h"
#include "config/syntax/characters.h"
#include "config/syntax/ini.h"

#define MARKS ";#"

struct line {
	int number;
	const struct ini_handler *handler;
	struct diagnostics *diagnostics;
};

static bool is_mark(char character)
{
	return character == ';' || character == '#';
}

/* Returns ' or " if `text` begins with a quotation mark, straight or curly, and otherwise 0. */
static char quote_at(const char *text)
{
	int length;
	char plain = plain_character(text, &length);

	if (plain == '"' || plain == '\'')
		return plain;
	return '\0';
}

/* Returns the first quotation mark of this kind that only a comment follows, or NULL. */
static char *find_closing(const char *text, char quote, bool straight_only)
{
	for (; *text; text++) {
		if (straight_only ? *text == quote : quote_at(text) == quote) {
			const char *next = skip_blanks(text + text_character(text));

			if (!*next || is_mark(*next))
				return (char *)text;
		}
	}
	return NULL;
}

static bool has_quote(const char *text, char quote)
{
	while (*text && quote_at(text) != quote)
		text++;
	return *text;
}

const char *ini_quote(const char *value)
{
	char copy[INI_SETTING_LIMIT + 1];
	static const char *const quotes[] = { "\"", "'" };

	snprintf(copy, sizeof(copy), "%s", value);
	if (!strpbrk(value, MARKS) && !quote_at(value) && strcmp(trim_blanks(copy), value) == 0)
		return "";
	for (int i = 0; i < LENGTH(quotes); i++) {
		if (!strchr(value, *quotes[i]))
			return quotes[i];
	}
	for (int i = 0; i < LENGTH(quotes); i++) {
		const char *closing = find_closing(value, *quotes[i], true);

		if (!closing || !*skip_blanks(closing + 1))
			return quotes[i];
	}
	return NULL;
}

enum ini_meaning ini_mark_in_text(const struct ini_mark *mark)
{
	const char *next = mark->after + strspn(mark->after, MARKS);
	bool word_follows = *next && *next != ' ';

	if (!*mark->before)
		return word_follows ? INI_VALUE : INI_COMMENT;
	/* "a#b" and "a#" are values, but "C# major" looks the same as "Red; the left pad". */
	if (!mark->gap)
		return word_follows || !*next ? INI_VALUE : INI_UNCLEAR;
	if (mark->gap > 1)
		return INI_COMMENT;
	/* "Room #1" and "Room # 1" look the same as a value and its comment. */
	if (word_follows || (mark->sign == '#' && isdigit((unsigned char)*skip_blanks(next))))
		return INI_UNCLEAR;
	return INI_COMMENT;
}

static enum ini_meaning meaning_of(const struct line *line, const char *name, const char *value,
				   const char *at)
{
	char before[INI_SETTING_LIMIT + 1], after[INI_SETTING_LIMIT + 1];
	struct ini_mark mark = { .sign = *at, .before = before, .after = after };
	size_t length;

	snprintf(before, sizeof(before), "%.*s", (int)(at - value), value);
	snprintf(after, sizeof(after), "%.*s", INI_SETTING_LIMIT, at + 1);
	plain_text(after);
	mark.gap = at > value && at[-1] == '\t';
	for (length = strlen(plain_text(before)); length && before[length - 1] == ' '; mark.gap++)
		before[--length] = '\0';
	if (line->handler->mark)
		return line->handler->mark(line->handler->context, name, &mark);
	return ini_mark_in_text(&mark);
}

/* Removes the comment from a value that is not in quotes. Returns NULL after an error. */
static char *cut_comment(const struct line *line, const char *name, char *value)
{
	for (char *at = value; (at = strpbrk(at, MARKS)) && at - value <= INI_SETTING_LIMIT; at++) {
		enum ini_meaning meaning = meaning_of(line, name, value, at);

		if (meaning == INI_UNCLEAR) {
			diagnose_error(line->diagnostics, line->number,
				       "the %c could be part of the value, or begin a comment; put "
				       "the whole value in \"quotes\", with any comment after them",
				       *at);
			return NULL;
		}
		if (meaning == INI_COMMENT) {
			*at = '\0';
			break;
		}
	}
	return trim_blanks(value);
}

/* Returns the value without its quotes and its comment, or NULL after an error. */
static char *read_value(const struct line *line, const char *name, char *text)
{
	char quote = quote_at(text), *inside = text + text_character(text), *closing = NULL;
	const char *rest;

	if (!quote)
		return cut_comment(line, name, text);
	/* Between straight quotes, a curly one is an ordinary character. */
	if (*text == quote)
		closing = find_closing(inside, quote, true);
	if (!closing)
		closing = find_closing(inside, quote, false);
	if (!closing && quote == '"' && !has_quote(inside, quote)) {
		diagnose_error(line->diagnostics, line->number,
			       "the value has no closing quotation mark; add one");
		return NULL;
	}
	if (!closing)
		return cut_comment(line, name, text);
	rest = closing + text_character(closing);
	if (is_mark(*rest) && has_quote(rest, quote)) {
		diagnose_error(line->diagnostics, line->number,
			       "the value could end at either of two quotation marks; put it in "
			       "the other kind of quotes, or put a space before the comment");
		return NULL;
	}
	*closing = '\0';
	return inside;
}

static bool fits(const struct line *line, size_t length)
{
	if (length > INI_SETTING_LIMIT)
		diagnose_error(line->diagnostics, line->number,
			       "the setting is %zu bytes long; shorten it to %d", length,
			       INI_SETTING_LIMIT);
	return length <= INI_SETTING_LIMIT;
}

static void read_setting(const struct line *line, char *text, char *separator)
{
	char *name, *value;

	*separator = '\0';
	name = trim_blanks(plain_text(text));
	value = read_value(line, name, skip_blanks(separator + 1));
	if (value && fits(line, (size_t)(value - text) + strlen(value)))
		line->handler->setting(line->handler->context, line->number, name, value);
}

static void read_section(const struct line *line, char *text)
{
	const struct ini_handler *handler = line->handler;
	size_t length;

	text[strcspn(text, MARKS)] = '\0';
	length = strlen(trim_blanks(plain_text(text)));
	if (strchr(text, ']') == &text[length - 1]) {
		text[length - 1] = '\0';
		handler->section(handler->context, line->number, trim_blanks(text + 1));
		return;
	}
	handler->section(handler->context, line->number, NULL);
	diagnose_error(line->diagnostics, line->number,
		       "this is not a section line; write a name alone in brackets, such as "
		       "[cabinet]");
}

static bool printable(const char *text)
{
	while (*text == '\t' || text_character(text))
		text += MAX(text_character(text), 1);
	return !*text;
}

void ini_read(char *text, const struct ini_handler *handler, struct diagnostics *diagnostics)
{
	for (struct line line = { 1, handler, diagnostics }; text; line.number++) {
		char *start = trim_blanks(strsep(&text, "\n"));
		char *separator = start + strcspn(start, "=:" MARKS);

		if (!*start || is_mark(*start))
			continue;
		if (!printable(start))
			diagnose_error(diagnostics, line.number,
				       "the line holds a control character; type it again");
		else if (*start == '[')
			read_section(&line, start);
		else if (*separator == '=' || *separator == ':')
			read_setting(&line, start, separator);
		else
			diagnose_error(diagnostics, line.number,
				       "the line is not a setting; write key = value, or begin a "
				       "comment with ;");
	}
}
