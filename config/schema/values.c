/* Parsers and printers for single values: numbers, words, colours and durations. */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "config/schema/kinds.h"
#include "config/syntax/words.h"

static const char *skip_spaces(const char *text)
{
	return text + strspn(text, " ");
}

static bool parse_with_unit(const struct key *key, const char *text, const char *unit, int *field,
			    char *why)
{
	const char *rest = text;
	int64_t number = scan_number(&rest);

	if (number < 0 || (*rest && !same_word(skip_spaces(rest), unit)))
		return refuse(why, "'%s' is not a whole number; write one from %d to %d", text,
			      (int)key->least, (int)key->most);
	if (number < key->least || number > key->most)
		return refuse(why, "%s is out of range; %s runs from %d to %d", text, key->name,
			      (int)key->least, (int)key->most);
	*field = (int)number;
	return true;
}

static bool parse_number(const struct key *key, const char *text, void *field, char *why)
{
	return parse_with_unit(key, text, "", field, why);
}

static bool parse_percent(const struct key *key, const char *text, void *field, char *why)
{
	return parse_with_unit(key, text, "%", field, why);
}

static bool parse_pitch(const struct key *key, const char *text, void *field, char *why)
{
	return parse_with_unit(key, text, "Hz", field, why);
}

static void print_number(const struct key *key, const void *field, FILE *out)
{
	fprintf(out, "%d", *(const int *)field);
	if (key->kind == &kind_percent)
		fputs("%", out);
	else if (key->kind == &kind_pitch)
		fputs("Hz", out);
}

static bool parse_address(const struct key *key, const char *text, void *field, char *why)
{
	char *rest;
	long address = strtol(text, &rest, strncasecmp(text, "0x", 2) == 0 ? 16 : 10);

	/* i2cdetect prints 0x70 as 70, so the message shows the range with its 0x. */
	if (*rest || address < key->least || address > key->most)
		return refuse(why,
			      "'%s' is not an address that this chip can have; write one from 0x%x "
			      "to 0x%x",
			      text, (unsigned)key->least, (unsigned)key->most);
	*(int *)field = (int)address;
	return true;
}

static void print_address(const struct key *key, const void *field, FILE *out)
{
	fprintf(out, "0x%02x", (unsigned)*(const int *)field);
}

static bool parse_seed(const struct key *key, const char *text, void *field, char *why)
{
	const char *rest = text;
	int64_t seed = scan_number(&rest);

	if (!same_word(text, "random") && (seed < 0 || seed == INT64_MAX || *rest))
		return refuse(
			why,
			"'%s' is not a seed; write a whole number of up to 18 digits, or random",
			text);
	*(int64_t *)field = seed < 0 ? SEED_RANDOM : seed;
	return true;
}

static void print_seed(const struct key *key, const void *field, FILE *out)
{
	if (*(const int64_t *)field == SEED_RANDOM)
		fputs("random", out);
	else
		fprintf(out, "%" PRId64, *(const int64_t *)field);
}

static bool parse_switch(const struct key *key, const char *text, void *field, char *why)
{
	static const char *const words[] = { "no", "yes", "false", "true", "off", "on", "0", "1" };

	for (int i = 0; i < LENGTH(words); i++) {
		if (same_word(text, words[i])) {
			*(bool *)field = i % 2;
			return true;
		}
	}
	return refuse(why, "'%s' is neither yes nor no; write one of those", text);
}

static void print_switch(const struct key *key, const void *field, FILE *out)
{
	fputs(*(const bool *)field ? "yes" : "no", out);
}

static bool parse_switch_or(const struct key *key, const char *text, void *field, char *why)
{
	bool on, third = same_word(text, key->choice(0));

	if (!third && !parse_switch(key, text, &on, why))
		return refuse(why, "'%s' is not known; write yes, no or %s", text, key->choice(0));
	*(int *)field = third ? 2 : on;
	return true;
}

static void print_switch_or(const struct key *key, const void *field, FILE *out)
{
	fputs(((const char *[]){ "no", "yes", key->choice(0) })[*(const int *)field], out);
}

static bool parse_choice(const struct key *key, const char *text, void *field, char *why)
{
	int used = snprintf(why, WHY_SIZE, "'%.40s' is not known; write one of", text);

	for (int i = 0; key->choice(i); i++) {
		if (same_word(text, key->choice(i))) {
			*(int *)field = i;
			return true;
		}
		used += snprintf(why + used, (size_t)(WHY_SIZE - used), "%s %s", i ? "," : "",
				 key->choice(i));
	}
	return false;
}

static void print_choice(const struct key *key, const void *field, FILE *out)
{
	fputs(key->choice(*(const int *)field), out);
}

static const struct {
	const char *name;
	unsigned long rgb;
} colors[] = {
	{ "red", 0xff0000 },	{ "green", 0x00ff00 },	{ "blue", 0x0000ff },
	{ "yellow", 0xffff00 }, { "cyan", 0x00ffff },	{ "magenta", 0xff00ff },
	{ "white", 0xffffff },	{ "orange", 0xff6000 }, { "amber", 0xffb000 },
	{ "lime", 0xa0ff00 },	{ "teal", 0x00c090 },	{ "sky", 0x40a0ff },
	{ "violet", 0x6030ff }, { "purple", 0xa000ff }, { "pink", 0xff60a0 },
	{ "coral", 0xff6050 },
};

static bool parse_color(const struct key *key, const char *text, void *field, char *why)
{
	bool found = text[0] == '#' && strlen(text) == 7 &&
		     strspn(text + 1, "0123456789abcdefABCDEF") == 6;
	unsigned long rgb = found ? strtoul(text + 1, NULL, 16) : 0;

	for (int i = 0; !found && i < LENGTH(colors); i++) {
		found = same_word(text, colors[i].name);
		rgb = colors[i].rgb;
	}
	*(struct rgb *)field =
		(struct rgb){ (uint8_t)(rgb >> 16), (uint8_t)(rgb >> 8), (uint8_t)rgb };
	return found ||
	       refuse(why, "'%s' is not a colour; write a name such as orange, or #rrggbb", text);
}

static void print_color(const struct key *key, const void *field, FILE *out)
{
	const struct rgb *color = field;
	unsigned long rgb = (unsigned long)(color->red << 16 | color->green << 8 | color->blue);

	for (int i = 0; i < LENGTH(colors); i++) {
		if (colors[i].rgb == rgb) {
			fputs(colors[i].name, out);
			return;
		}
	}
	fprintf(out, "#%06lx", rgb);
}

/* The largest unit comes first. Of two names for one unit, the first is printed. */
static const struct {
	const char *name;
	usec_t size;
} units[] = {
	{ "min", SECONDS(60) }, { "s", SECONDS(1) }, { "sec", SECONDS(1) },
	{ "ms", MS(1) },	{ "us", 1 },	     { "\u00b5s", 1 },
	{ "\u03bcs", 1 },
};

static const char *duration_text(usec_t duration, char text[32])
{
	/* Print up to two minutes in seconds, which is easier to read. */
	int unit = duration > SECONDS(120) ? 0 : 1;

	while (duration % units[unit].size)
		unit++;
	snprintf(text, 32, "%" PRId64 "%s", duration / units[unit].size,
		 duration ? units[unit].name : "");
	return text;
}

/* Reads "1.5" or "1,5" as millionths. Returns -1 if there is no number. */
static int64_t scan_decimal(const char **text)
{
	int64_t whole = scan_number(text);
	int64_t millionths = MIN(MAX(whole, 0), 100000000) * 1000000;

	if ((**text != '.' && **text != ',') || !isdigit((unsigned char)(*text)[1]))
		return whole < 0 ? -1 : millionths;
	for (int place = 100000; isdigit((unsigned char)*++*text); place /= 10)
		millionths += (int64_t)(**text - '0') * place;
	return millionths;
}

static bool parse_duration(const struct key *key, const char *text, void *field, char *why)
{
	const char *rest = same_word(text, "off") ? "0" : text, *comma = strchr(text, ',');
	int64_t millionths = scan_decimal(&rest);
	usec_t duration = millionths == 0 && !*rest ? 0 : -1;
	char least[32], most[32];

	for (int i = 0; millionths >= 0 && i < LENGTH(units); i++) {
		if (same_word(skip_spaces(rest), units[i].name))
			duration = millionths / 1000000 * units[i].size +
				   millionths % 1000000 * units[i].size / 1000000;
	}
	if (millionths > 0 && !*rest)
		return refuse(why, "%.40s needs a unit; write one, such as %.40s%s", text, text,
			      key->most > SECONDS(10) ? "s" : "ms");
	if (duration < 0)
		return refuse(why, "'%s' is not a duration; write a number and us, ms, s or min",
			      text);
	if (comma && text[0] != '0' && strspn(comma + 1, "0123456789") == 3)
		return refuse(why,
			      "the comma in %s could mark thousands or decimals; leave it out or "
			      "use a point",
			      text);
	*(usec_t *)field = duration;
	if ((duration >= key->least && duration <= key->most) ||
	    (!millionths && key->word && same_word(key->word, "off")))
		return true;
	return refuse(why, "%s is out of range; %s runs from %s to %s", text, key->name,
		      duration_text(key->least, least), duration_text(key->most, most));
}

static void print_duration(const struct key *key, const void *field, FILE *out)
{
	char text[32];

	fputs(duration_text(*(const usec_t *)field, text), out);
}

const struct kind kind_number = { parse_number, print_number };
const struct kind kind_percent = { parse_percent, print_number };
const struct kind kind_pitch = { parse_pitch, print_number };
const struct kind kind_address = { parse_address, print_address };
const struct kind kind_seed = { parse_seed, print_seed };
const struct kind kind_switch = { parse_switch, print_switch };
const struct kind kind_switch_or = { parse_switch_or, print_switch_or };
const struct kind kind_choice = { parse_choice, print_choice };
const struct kind kind_color = { parse_color, print_color };
const struct kind kind_duration = { parse_duration, print_duration };
