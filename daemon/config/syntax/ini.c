#include <ctype.h>
#include <string.h>

#include "daemon/config/syntax/ini.h"
#include "daemon/text.h"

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

static char *cut_comment(char *line)
{
	char *at = line + strcspn(line, "=:;#");

	if (*at == '=' || *at == ':') {
		char *closing;

		at += 1 + strspn(at + 1, " ");
		closing = is_quote(*at) ? strchr(at + 1, *at) : NULL;
		/* A ; or # between quotes starts no comment, nor does "color = #ff8000". */
		if (closing)
			at = closing;
		else if (at[0] == '#' && isalnum((unsigned char)at[1]))
			at++;
	}
	at[strcspn(at, ";#")] = '\0';
	return trim(line);
}

static char *unquote(char *value)
{
	size_t length = strlen(value);

	if (length < 2 || !is_quote(value[0]) || value[length - 1] != value[0])
		return value;
	value[length - 1] = '\0';
	return trim(value + 1);
}

static bool printable(const char *text)
{
	while (*text && text_character(text))
		text += text_character(text);
	return !*text;
}

static void read_line(char *line, int number, const struct ini_handler *handler,
		      struct diagnostics *diagnostics)
{
	size_t length = strlen(line);
	char *separator = strpbrk(line, "=:");

	if (length > INI_SETTING_LIMIT) {
		diagnose_error(diagnostics, number,
			       "the setting is %zu bytes long; shorten it to %d", length,
			       INI_SETTING_LIMIT);
	} else if (*line == '[' && strchr(line, ']') == &line[length - 1]) {
		line[length - 1] = '\0';
		handler->section(handler->context, number, trim(line + 1));
	} else if (*line == '[') {
		handler->section(handler->context, number, NULL);
		diagnose_error(diagnostics, number,
			       "this is not a section line; write a name alone in brackets, such "
			       "as [cabinet]");
	} else if (separator) {
		*separator = '\0';
		handler->setting(handler->context, number, trim(line),
				 unquote(trim(separator + 1)));
	} else {
		diagnose_error(diagnostics, number,
			       "the line is not a setting; write key = value, or begin a comment "
			       "with ;");
	}
}

void ini_read(char *text, const struct ini_handler *handler, struct diagnostics *diagnostics)
{
	for (int number = 1; text; number++) {
		char *line = trim(strsep(&text, "\n"));

		if (!*line || *line == ';' || *line == '#')
			continue;
		if (printable(line))
			read_line(cut_comment(line), number, handler, diagnostics);
		else
			diagnose_error(diagnostics, number,
				       "the line holds a control character; type it again");
	}
}
