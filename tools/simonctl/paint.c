#include <curses.h>
#include <langinfo.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#include "core/frame.h"
#include "tools/simonctl/paint.h"

#define DIGIT_ON 0xff3020
#define DIGIT_OFF 0x262626
#define UNLIT_LEVEL 95

static int channel(long color, int index)
{
	return (int)(color >> 8 * (2 - index) & 0xff);
}

/* Returns the number of the terminal's colour that is nearest to `color`. */
static int palette(long color)
{
	int cube = 0, basic = 0;

	if (color == PLAIN)
		return -1;
	if (COLORS >= 256 && color % 0x010101 == 0 && color >= 0x080808 && color <= 0xeeeeee)
		return 232 + (channel(color, 0) - 8) / 10;
	for (int i = 0; i < 3; i++) {
		int value = channel(color, i);

		cube = 6 * cube + (value < 48 ? 0 : MAX(1, (value - 35) / 40));
		basic |= (value >= 96) << i;
	}
	if (COLORS > 256)
		return (int)color;
	return COLORS == 256 ? 16 + cube : basic;
}

void paint_with(const struct terminal *terminal, long foreground, long background,
		unsigned attributes)
{
	int pair = terminal->color ? alloc_pair(palette(foreground), palette(background)) : 0;

	pair = MAX(pair, 0);
	attr_set(attributes, 0, &pair);
}

/* Returns how many bytes of `text` fit in `*width` columns; sets `*width` to the columns used. */
static int fit(const char *text, int *width)
{
	int bytes = 0, columns = 0, size;
	wchar_t character;

	while (text[bytes]) {
		int wide = 1;

		size = mbtowc(&character, text + bytes, MB_CUR_MAX);
		if (size > 0)
			wide = MAX(wcwidth(character), 0);
		if (columns + wide > *width)
			break;
		bytes += MAX(size, 1);
		columns += wide;
	}
	*width = columns;
	return bytes;
}

static bool is_unicode(void)
{
	return strcmp(nl_langinfo(CODESET), "UTF-8") == 0;
}

void paint_text(int row, int column, int width, const char *text)
{
	int used = width, bytes = fit(text, &used);
	bool cut = text[bytes] && width > 0;

	used = width - cut;
	mvaddnstr(row, column, text, fit(text, &used));
	if (cut)
		addstr(is_unicode() ? "\u2026" : "~");
}

static void paint_centred(struct area area, int row, const char *text)
{
	/* A narrow pad has no room for a margin. */
	int room = area.width - (area.width > 8 ? 2 : 0), width = room;

	if (text[fit(text, &width)])
		width = room;
	paint_text(row, area.left + (area.width - width) / 2, width, text);
}

static void fill(struct area area, const char *block, const char *ascii)
{
	for (int row = area.top; row < area.top + area.height; row++) {
		for (int column = area.left; column < area.left + area.width; column++)
			mvaddstr(row, column, is_unicode() ? block : ascii);
	}
}

static void paint_solid(struct area area)
{
	fill((struct area){ area.top, area.left + 1, 1, area.width - 2 }, "\u2584", "#");
	fill((struct area){ area.top + 1, area.left, area.height - 2, area.width }, "\u2588", "#");
	fill((struct area){ area.top + area.height - 1, area.left + 1, 1, area.width - 2 },
	     "\u2580", "#");
}

static void paint_outline(struct area area)
{
	for (int far = 0; far < 2; far++) {
		fill((struct area){ area.top + far * (area.height - 1), area.left + 1, 1,
				    area.width - 2 },
		     "\u2500", "-");
		fill((struct area){ area.top + 1, area.left + far * (area.width - 1),
				    area.height - 2, 1 },
		     "\u2502", "|");
	}
}

static long dimmed(long color, int level)
{
	long result = 0;

	for (int i = 0; i < 3; i++)
		result = result << 8 | MIN(channel(color, i) * level / LEVEL_FULL +
						   (level == LEVEL_FULL ? 50 : 0),
					   255);
	return result;
}

void paint_pad(const struct terminal *terminal, struct area area, int number, const json_t *pad)
{
	const char *hex = text_of(pad, "color");
	long color = strtol(hex + (*hex == '#'), NULL, 16);
	int level = number_of(pad, "level"), middle = area.top + (area.height - 2) / 2;
	bool lit = flag_of(pad, "lit");
	char label[32];

	if (terminal->color && COLORS >= 256) {
		color = dimmed(color, level ? level : UNLIT_LEVEL);
		paint_with(terminal, color, PLAIN, A_NORMAL);
		paint_solid(area);
		/* Many fonts leave a gap between blocks; a matching background hides it. */
		paint_with(terminal, color, color, A_NORMAL);
		fill((struct area){ area.top + 1, area.left, area.height - 2, area.width }, " ",
		     " ");
		paint_with(terminal, level == LEVEL_FULL ? 0x080808 : 0xeeeeee, color, A_BOLD);
	} else {
		/* With few colours or none, a lit pad is solid and the others are outlines. */
		paint_with(terminal, color, PLAIN, A_NORMAL);
		(lit ? paint_solid : paint_outline)(area);
		paint_with(terminal, color, PLAIN, lit ? A_REVERSE | A_BOLD : A_BOLD);
	}
	if (number < 10)
		snprintf(label, sizeof(label), lit ? "* %d *" : "%d", number);
	else
		snprintf(label, sizeof(label), lit ? "*%d[%c]" : "%d [%c]", number,
			 PAD_KEYS[number - 1]);
	paint_centred(area, middle, label);
	paint_centred(area, middle + 1, text_of(pad, "name"));
}

void paint_digit(const struct terminal *terminal, int top, int left, int segments)
{
	/* Segments a to g */
	static const struct area shapes[] = {
		{ 0, 2, 1, 6 }, { 1, 8, 2, 2 }, { 4, 8, 2, 2 }, { 6, 2, 1, 6 },
		{ 4, 0, 2, 2 }, { 1, 0, 2, 2 }, { 3, 2, 1, 6 },
	};

	for (int i = 0; i < LENGTH(shapes); i++) {
		struct area area = { top + shapes[i].top, left + shapes[i].left, shapes[i].height,
				     shapes[i].width };
		bool on = segments >> i & 1;

		/*
		 * A dark segment uses another character, so that the digit is readable without
		 * colour.
		 */
		paint_with(terminal, on ? DIGIT_ON : DIGIT_OFF, on ? DIGIT_ON : PLAIN, A_NORMAL);
		if (on)
			fill(area, "\u2588", "#");
		else if (terminal->color && COLORS >= 256)
			fill(area, "\u2591", " ");
	}
}
