#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "config/syntax/decode.h"
#include "core/base.h"

#define BOM "\xef\xbb\xbf"

static bool starts_with(const char *bytes, size_t size, const char *prefix)
{
	return size >= strlen(prefix) && memcmp(bytes, prefix, strlen(prefix)) == 0;
}

/* Returns the length of the text, or -1 if the bytes are not in that encoding. */
static ssize_t convert(const char *encoding, const char *bytes, size_t size, char *text,
		       size_t room)
{
	iconv_t converter = iconv_open("UTF-8", encoding);
	char *in = (char *)bytes, *out = text;
	size_t result;

	if ((intptr_t)converter == -1)
		return -1;
	result = iconv(converter, &in, &size, &out, &room);
	iconv_close(converter);
	return result == (size_t)-1 ? -1 : out - text;
}

static bool is_ascii(const char *bytes, size_t size)
{
	while (size && (unsigned char)bytes[size - 1] < 0x80)
		size--;
	return size == 0;
}

static ssize_t to_utf8(const char *bytes, size_t size, char *text, size_t room)
{
	ssize_t length;

	/* Nearly every file is ASCII, and this path avoids loading iconv's tables. */
	if (is_ascii(bytes, size)) {
		memcpy(text, bytes, size);
		return (ssize_t)size;
	}
	if (starts_with(bytes, size, "\xff\xfe") || starts_with(bytes, size, "\xfe\xff"))
		return convert("UTF-16", bytes, size, text, room);
	length = convert("UTF-8", bytes, size, text, room);
	if (length < 0 && !starts_with(bytes, size, BOM))
		length = convert("CP1252", bytes, size, text, room);
	return length;
}

/*
 * Replaces every kind of line break with '\n', in place. Otherwise a comment would hide the next
 * line of text that was pasted from a word processor or a web page.
 */
static void unify_line_breaks(char *text)
{
	/* The last three are Unicode's next line, line separator and paragraph separator. */
	static const char *const breaks[] = { "\r\r\n", "\r\n",	    "\r",     "\v",
					      "\f",	"\xc2\x85", "\u2028", "\u2029" };
	char *out = text;

	while (*text) {
		/* No line break starts with a printable ASCII character. */
		int i = *text >= ' ' && *text <= '~' ? LENGTH(breaks) : 0;

		while (i < LENGTH(breaks) && strncmp(text, breaks[i], strlen(breaks[i])) != 0)
			i++;
		if (i == LENGTH(breaks)) {
			*out++ = *text++;
		} else {
			text += strlen(breaks[i]);
			*out++ = '\n';
		}
	}
	*out = '\0';
}

char *config_decode(const char *bytes, size_t size, struct diagnostics *diagnostics)
{
	size_t room = 3 * size;
	char *text = calloc(1, room + 1);
	ssize_t length = text ? to_utf8(bytes, size, text, room) : 0;

	if (!text) {
		diagnose_error(diagnostics, 0, "there is not enough memory to read the file");
	} else if (starts_with(bytes, size, "{\\rtf")) {
		diagnose_error(diagnostics, 1,
			       "the file was saved as rich text; save it as plain text");
	} else if (starts_with(bytes, size, "PK\3\4")) {
		diagnose_error(
			diagnostics, 0,
			"the file is a word processor's document, not text; save it as plain "
			"text");
	} else if (length < 0 || memchr(text, '\0', (size_t)length)) {
		diagnose_error(diagnostics, 0,
			       "the file is not text (a power cut may have damaged it); restore "
			       "it, or save it again as UTF-8");
	} else {
		text[length] = '\0';
		if (!diagnostics->stored)
			unify_line_breaks(text);
		return text;
	}
	free(text);
	return NULL;
}
