#include <iconv.h>
#include <stdlib.h>
#include <string.h>

#include "core/base.h"
#include "daemon/config/syntax/decode.h"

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
 * Replaces the line ends, special spaces and curly quotes that editors and web pages insert. It
 * works in place, because no replacement is longer than the text that it replaces.
 */
static void normalise(char *text)
{
	static const char *const swaps[][2] = {
		{ "\r\r\n", "\n" }, { "\r\n", "\n" },	{ "\r", "\n" },	    { "\t", " " },
		{ BOM, "" },	    { "\u200b", "" },	{ "\u00a0", " " },  { "\u202f", " " },
		{ "\u2009", " " },  { "\u201c", "\"" }, { "\u201d", "\"" }, { "\u201e", "\"" },
		{ "\u2018", "'" },  { "\u2019", "'" },
	};
	char *out = text;

	while (*text) {
		/* No text in `swaps` starts with a printable ASCII character. */
		int i = *text >= ' ' && *text <= '~' ? LENGTH(swaps) : 0;

		while (i < LENGTH(swaps) && strncmp(text, swaps[i][0], strlen(swaps[i][0])) != 0)
			i++;
		if (i == LENGTH(swaps)) {
			*out++ = *text++;
		} else {
			text += strlen(swaps[i][0]);
			out = mempcpy(out, swaps[i][1], strlen(swaps[i][1]));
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
		normalise(text);
		return text;
	}
	free(text);
	return NULL;
}
