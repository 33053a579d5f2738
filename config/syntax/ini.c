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

enum meaning {
	MEANS_COMMENT,
	MEANS_VALUE,
	MEANS_EITHER,
};

static bool is_space(const char *text)
{
	return plain_character(text, &(int){ 0 }) == ' ';
}

/* Returns whether the text is only numbers, which may be times or have a unit. */
static bool is_numbers(const char *text)
{
	return isdigit((unsigned char)*text) && !text[strspn(text, "0123456789 \t;#:.-ampsAMPS")];
}

/* Returns what the sign at `sign` means in the line's `value`, which is not in quotes. */
static enum meaning meaning_of(enum ini_style style, const char *value, const char *sign,
			       bool space_before)
{
	const char *after = sign + strspn(sign, MARKS), *rest = skip_blanks(after);
	bool space_after = is_space(after), joined_after = *after && !space_after;

	if (sign == value)
		return joined_after ? MEANS_VALUE : MEANS_COMMENT;
	if (style == INI_TEXT && !space_before)
		return space_after ? MEANS_EITHER : MEANS_VALUE;
	if (style == INI_TEXT && (joined_after || (*sign == '#' && is_numbers(rest))))
		return MEANS_EITHER;
	if (style != INI_WORD && !space_before && joined_after)
		return MEANS_VALUE;
	if (style == INI_LIST && !space_before && *sign == ';')
		return MEANS_VALUE;
	if (style == INI_LIST && is_numbers(rest) && !memchr(value, ',', (size_t)(sign - value)))
		return MEANS_EITHER;
	return MEANS_COMMENT;
}

/* Removes the comment from a value that is not in quotes. Returns false after an error. */
static bool cut_comment(const struct line *line, struct ini_setting *setting, char *value)
{
	const struct ini_handler *handler = line->handler;
	enum ini_style style =
		handler->style ? handler->style(handler->context, setting->name) : INI_TEXT;
	bool space_before = false;

	for (char *at = value; *at && at - value <= INI_SETTING_LIMIT;
	     at += MAX(text_character(at), 1)) {
		enum meaning meaning =
			is_mark(*at) ? meaning_of(style, value, at, space_before) : MEANS_VALUE;

		if (meaning == MEANS_EITHER) {
			diagnose_error(line->diagnostics, line->number,
				       "the %c could be part of the value, or begin a comment; put "
				       "the whole value in \"quotes\", with any comment after them",
				       *at);
			return false;
		}
		if (meaning == MEANS_COMMENT) {
			*at = '\0';
			break;
		}
		space_before = is_space(at);
	}
	setting->value = trim_blanks(value);
	setting->end = strchr(setting->value, '\0');
	return true;
}

/* Reads the value at `text`, without its quotes and its comment. Returns false after an error. */
static bool read_value(const struct line *line, struct ini_setting *setting, char *text)
{
	char quote = quote_at(text), *inside = text + text_character(text), *closing = NULL;

	setting->start = text;
	if (!quote)
		return cut_comment(line, setting, text);
	/* Between straight quotes, a curly one is an ordinary character. */
	if (*text == quote)
		closing = find_closing(inside, quote, true);
	if (!closing)
		closing = find_closing(inside, quote, false);
	if (!closing && quote == '"' && !has_quote(inside, quote)) {
		diagnose_error(line->diagnostics, line->number,
			       "the value has no closing quotation mark; add one");
		return false;
	}
	if (!closing)
		return cut_comment(line, setting, text);
	setting->end = closing + text_character(closing);
	if (is_mark(*setting->end) && has_quote(setting->end, quote)) {
		diagnose_error(line->diagnostics, line->number,
			       "the value could end at either of two quotation marks; put it in "
			       "the other kind of quotes, or put a space before the comment");
		return false;
	}
	*closing = '\0';
	setting->value = inside;
	return true;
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
	struct ini_setting setting = { line->number };

	*separator = '\0';
	plain_text(text);
	setting.name_stands_apart = *text && strchr(text, '\0')[-1] == ' ';
	setting.name = trim_blanks(text);
	if (read_value(line, &setting, skip_blanks(separator + 1)) &&
	    fits(line, (size_t)(setting.value - text) + strlen(setting.value)))
		line->handler->setting(line->handler->context, &setting);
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
