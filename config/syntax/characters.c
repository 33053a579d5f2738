#include <string.h>

#include "common/text.h"
#include "config/syntax/characters.h"

static const struct {
	uint32_t first, last; /* Unicode code points */
	char plain;
} forms[] = {
	{ 0x00a0, 0x00a0, ' ' }, { 0x00ad, 0x00ad, 0 },	  { 0x2000, 0x200a, ' ' },
	{ 0x200b, 0x200f, 0 },	 { 0x2010, 0x2015, '-' }, { 0x2018, 0x201b, '\'' },
	{ 0x201c, 0x201f, '"' }, { 0x202a, 0x202e, 0 },	  { 0x202f, 0x202f, ' ' },
	{ 0x205f, 0x205f, ' ' }, { 0x2060, 0x2069, 0 },	  { 0x2212, 0x2212, '-' },
	{ 0x3000, 0x3000, ' ' }, { 0xfeff, 0xfeff, 0 },
};

char plain_character(const char *text, int *length)
{
	const unsigned char *byte = (const unsigned char *)text;
	uint32_t code;

	*length = *text ? MAX(text_character(text), 1) : 0;
	if (*text == '\t')
		return ' ';
	if (*length < 2)
		return *text;
	code = byte[0] & (0x7fU >> *length);
	for (int i = 1; i < *length; i++)
		code = code << 6 | (byte[i] & 0x3f);
	for (int i = 0; i < LENGTH(forms); i++) {
		if (code >= forms[i].first && code <= forms[i].last)
			return forms[i].plain;
	}
	return *text;
}

char *plain_text(char *text)
{
	char *out = text;
	int length;

	for (const char *in = text; *in; in += length) {
		char plain = plain_character(in, &length);

		if (plain == *in) {
			memmove(out, in, (size_t)length);
			out += length;
		} else if (plain) {
			*out++ = plain;
		}
	}
	*out = '\0';
	return text;
}

char *skip_blanks(const char *text)
{
	for (int length; *text; text += length) {
		char plain = plain_character(text, &length);

		if (plain && plain != ' ')
			break;
	}
	return (char *)text;
}

char *trim_blanks(char *text)
{
	char *start = skip_blanks(text), *end = start;

	for (char *at = start; *at; at = skip_blanks(end))
		end = at + MAX(text_character(at), 1);
	*end = '\0';
	return start;
}
