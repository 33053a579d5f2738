/* Parsers and printers for lists. */
#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

#include "config/languages.h"
#include "config/schema/kinds.h"
#include "config/syntax/ini.h"
#include "config/syntax/words.h"

/* Returns whether the text begins with a duration that has a decimal comma, such as "0,6s". */
static bool has_decimal_comma(const char *text)
{
	return fnmatch("+([0-9]),+([0-9])?( )[!0-9 ,;]*", text, FNM_EXTMATCH) == 0;
}

/*
 * Returns the length of the first item. A comma or a semicolon ends an item. So does a space,
 * except in a pin such as "GPIO 4", or before the unit in "600 ms".
 */
static size_t item_length(const struct kind *kind, const char *text)
{
	size_t length = strcspn(text, ",;");

	if (kind == &kind_duration && has_decimal_comma(text))
		length += 1 + strcspn(text + length + 1, ",;");
	for (size_t i = 1; i < length && !kind->is_pins; i++) {
		if (text[i - 1] == ' ' && text[i] != ' ' &&
		    (kind != &kind_duration || isdigit((unsigned char)text[i])))
			return i;
	}
	return length;
}

/* Parses each item into an array. Returns how many there were, or -1. */
static int parse_items(const struct key *key, const struct kind *kind, const char *text,
		       void *items, size_t size, int max_items, char *why)
{
	int count = 0;

	while (*text || !count) {
		char item[INI_SETTING_LIMIT + 1];
		size_t length = item_length(kind, text), trimmed = length;

		while (trimmed && text[trimmed - 1] == ' ')
			trimmed--;
		snprintf(item, sizeof(item), "%.*s", (int)trimmed, text);
		if (count == max_items) {
			snprintf(why, WHY_SIZE, "%s has too many items; write at most %d",
				 key->name, max_items);
			return -1;
		}
		if (!kind->parse(key, item, (char *)items + size * (size_t)count++, why))
			return -1;
		text += length + (text[length] == ',' || text[length] == ';');
		text += strspn(text, " ");
	}
	return count;
}

static void print_item(const struct key *key, const struct kind *kind, const void *item, int index,
		       FILE *out)
{
	fputs(index ? ", " : "", out);
	kind->print(key, item, out);
}

static const struct kind *item_kind(const struct key *key)
{
	return key->choice ? &kind_choice : &kind_number;
}

/* Pads count from 1 in the file, and from 0 in the core. */
static int first_number(const struct key *key)
{
	return key->kind == &kind_pads;
}

static bool parse_numbers(const struct key *key, const char *text, void *field, char *why)
{
	struct numbers *list = field;
	int items[MAX_STEPS];

	list->count = parse_items(key, item_kind(key), text, items, sizeof(int), MAX_STEPS, why);
	for (int i = 0; i < list->count; i++)
		list->item[i] = (uint8_t)(items[i] - first_number(key));
	return list->count > 0;
}

static void print_numbers(const struct key *key, const void *field, FILE *out)
{
	const struct numbers *list = field;

	for (int i = 0; i < list->count; i++)
		print_item(key, item_kind(key), &(int){ list->item[i] + first_number(key) }, i,
			   out);
}

/* Returns whether the list is one pad such as 12, which could also be the pads 1 and 2. */
static bool looks_like_two_pads(const struct numbers *list)
{
	return list->count == 1 && list->item[0] + 1 > 10;
}

static bool check_pads(const struct key *key, const char *text, char *why)
{
	struct numbers list = { 0 };

	parse_numbers(key, text, &list, why);
	return !looks_like_two_pads(&list) || strchr(text, ',') ||
	       refuse(why,
		      "%s could be one pad or two; put a comma between the digits for two pads, or "
		      "after them for one",
		      key->name);
}

static void print_pads(const struct key *key, const void *field, FILE *out)
{
	print_numbers(key, field, out);
	fputs(looks_like_two_pads(field) ? "," : "", out);
}

static bool parse_choices(const struct key *key, const char *text, void *field, char *why)
{
	const struct numbers *list = field;

	if (!parse_numbers(key, text, field, why))
		return false;
	for (int i = 0; i < list->count; i++) {
		if (memchr(list->item, list->item[i], (size_t)i))
			return refuse(why, "%s is listed twice; keep one",
				      key->choice(list->item[i]));
	}
	return true;
}

static bool parse_durations(const struct key *key, const char *text, void *field, char *why)
{
	struct durations *list = field;

	list->count =
		parse_items(key, &kind_duration, text, list->item, sizeof(usec_t), MAX_TEMPOS, why);
	return list->count > 0;
}

static void print_durations(const struct key *key, const void *field, FILE *out)
{
	const struct durations *list = field;

	for (int i = 0; i < list->count; i++)
		print_item(key, &kind_duration, &list->item[i], i, out);
}

static bool parse_outputs(const struct key *key, const char *text, void *field, char *why)
{
	return parse_items(key, &kind_output, text, field, sizeof(struct pin), key_pins(key), why) >
	       0;
}

static bool parse_segments(const struct key *key, const char *text, void *field, char *why)
{
	return parse_outputs(key, text, field, why) &&
	       (((struct pin *)field)[SEGMENTS - 1].wired ||
		refuse(why, "%s has too few pins; write seven, for segments a to g", key->name));
}

static void print_outputs(const struct key *key, const void *field, FILE *out)
{
	const struct pin *pins = field;

	for (int i = 0; i < key_pins(key) && pins[i].wired; i++)
		print_item(key, &kind_output, &pins[i], i, out);
}

static bool parse_order(const struct key *key, const char *text, void *field, char *why)
{
	struct digit_order *order = field;

	order->reversed = same_word(text, "reversed");
	return order->reversed || parse_numbers(key, text, &order->places, why) ||
	       refuse(why, "'%.60s' is not a digit order; write a list such as 2, 1, or reversed",
		      text);
}

static void print_order(const struct key *key, const void *field, FILE *out)
{
	const struct digit_order *order = field;

	fputs(order->reversed ? "reversed" : "", out);
	print_numbers(key, &order->places, out);
}

static bool parse_language(const struct key *key, const char *text, void *field, char *why)
{
	if (!language_is_code(text))
		return refuse(
			why,
			"'%.60s' is not the code of a language; write one such as en, fr, de or es",
			text);
	for (char *code = field; *text;)
		*code++ = (char)tolower((unsigned char)*text++);
	return true;
}

static bool parse_languages(const struct key *key, const char *text, void *field, char *why)
{
	return parse_items(key, &(struct kind){ parse_language }, text, field, LANGUAGE_SIZE, 2,
			   why) > 0;
}

static void print_languages(const struct key *key, const void *field, FILE *out)
{
	const char *first = field, *second = first + LANGUAGE_SIZE;

	fprintf(out, "%s%s%s", first, *second ? ", " : "", second);
}

const struct kind kind_languages = { parse_languages, print_languages, .is_list = true };
const struct kind kind_numbers = { parse_numbers, print_numbers, .is_list = true };
const struct kind kind_pads = { parse_numbers, print_pads, check_pads, .is_list = true };
const struct kind kind_choices = { parse_choices, print_numbers, .is_list = true };
const struct kind kind_durations = { parse_durations, print_durations, .is_list = true };
const struct kind kind_segments = { parse_segments, print_outputs, .is_list = true,
				    .is_pins = true };
const struct kind kind_outputs = { parse_outputs, print_outputs, .is_list = true, .is_pins = true };
const struct kind kind_order = { parse_order, print_order, .is_list = true };
