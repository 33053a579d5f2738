#include "common/text.h"

int text_character(const char *text)
{
	/* By length in bytes. A lower code is a control character, or an overlong encoding. */
	static const uint32_t lowest_code[] = { 0, 0x20, 0xa0, 0x800, 0x10000 };
	const unsigned char *byte = (const unsigned char *)text;
	int length;
	uint32_t code;

	if (byte[0] < 0x80)
		return byte[0] >= lowest_code[1] && byte[0] != 0x7f;
	if (byte[0] < 0xc0 || byte[0] > 0xf4)
		return 0;
	length = byte[0] < 0xe0 ? 2 : 3 + (byte[0] >= 0xf0);
	code = byte[0] & (0x7fU >> length);
	for (int i = 1; i < length; i++) {
		if ((byte[i] & 0xc0) != 0x80)
			return 0;
		code = code << 6 | (byte[i] & 0x3f);
	}
	if (code < lowest_code[length] || code > 0x10ffff || (code >= 0xd800 && code <= 0xdfff))
		return 0;
	return length;
}

char *text_sanitize(char *text)
{
	for (char *at = text; *at;) {
		int length = text_character(at);

		if (length)
			at += length;
		else
			*at++ = '?';
	}
	return text;
}

size_t text_length(const char *text)
{
	size_t length = 0;

	for (; *text; text++)
		length += (*text & 0xc0) != 0x80;
	return length;
}
