/* Parsers and printers for lists of dates and of weekdays. */
#include <ctype.h>
#include <fnmatch.h>
#include <string.h>
#include <time.h>

#include "config/schema/kinds.h"

#define SECONDS_A_DAY 86400
/* A date of every year is checked in this one, which has 29 February. */
#define LEAP_YEAR 2000
#define LAST_YEAR 2099

struct date {
	bool is_yearly;
	int value; /* as in struct closure */
};

/* Copies the text without the letters that follow a number, as in 25th. */
static const char *without_ordinals(const char *text, char copy[INI_SETTING_LIMIT + 1])
{
	for (char *end = copy; (*end = *text); end++) {
		bool is_digit = isdigit((unsigned char)*text++);

		if (is_digit && fnmatch("@(st|nd|rd|th)*", text, FNM_EXTMATCH | FNM_CASEFOLD) == 0)
			text += 2;
	}
	return copy;
}

/* Returns whether a date may end here: at the end of an item, or in the middle of a range. */
static bool ends_date(const char *rest)
{
	return !*rest || strchr(",;-", *rest) || strncasecmp(rest, "to", 2) == 0;
}

/* Reads one date, and the spaces after it. */
static bool scan_date(const char **text, struct date *date)
{
	static const char *const forms[] = { " %Y-%m-%d ",  " %d %b %Y ", " %b %d %Y ",
					     " %b %d, %Y ", " %d %b ",	  " %b %d " };

	for (int i = 0; i < LENGTH(forms); i++) {
		struct tm parts = { .tm_year = LEAP_YEAR - 1900 };
		const char *rest = strptime(*text, forms[i], &parts);
		int year = parts.tm_year + 1900, day = parts.tm_mday;

		/* In "Jan 1, 2027-08-02", the year belongs to the next date. */
		if (!rest || !ends_date(rest) || year < LEAP_YEAR || year > LAST_YEAR ||
		    (strchr(forms[i], ',') && fnmatch("-[01][0-9]-*", rest, 0) == 0))
			continue;
		*text = rest;
		date->is_yearly = !strstr(forms[i], "%Y");
		date->value = (int)(timegm(&parts) / SECONDS_A_DAY);
		if (date->is_yearly)
			date->value = DAY_OF_YEAR(parts.tm_mon + 1, day);
		/* timegm() turns 31 April into 1 May. */
		return parts.tm_mday == day;
	}
	return false;
}

static bool scan_closure(const char **text, struct closure *closure, char *why)
{
	const char *item = *text;
	int length = (int)MIN(strcspn(item, ",;"), 60);
	struct date first = { 0 }, last;
	bool good = scan_date(text, &first);

	last = first;
	if (good && **text && !strchr(",;", **text)) {
		*text += **text == '-' ? 1 : 2;
		good = scan_date(text, &last) && (!**text || strchr(",;", **text));
	}
	if (!good && fnmatch("[0-9]?([0-9])[-/.][0-9]*", item, FNM_EXTMATCH) == 0)
		return refuse(why,
			      "'%.*s' does not say which number is the month; write it as in Jan 5 "
			      "or 2027-01-05",
			      length, item);
	if (!good)
		return refuse(
			why,
			"'%.*s' is not a date; write it as in Dec 25, 2027-08-02, or Dec 24 to "
			"Jan 2",
			length, item);
	*closure = (struct closure){ first.is_yearly, first.value, last.value };
	if (first.is_yearly != last.is_yearly)
		return refuse(why,
			      "'%.*s' has a year at only one end; give one at both, or at neither",
			      length, item);
	return first.is_yearly || first.value <= last.value ||
	       refuse(why, "'%.*s' ends before it begins; write the earlier date first", length,
		      item);
}

static bool parse_closures(const struct key *key, const char *text, void *field, char *why)
{
	struct closures *closures = field;
	char copy[INI_SETTING_LIMIT + 1];

	for (text = without_ordinals(text, copy); *text; text += strspn(text, ",; ")) {
		if (closures->count == MAX_CLOSURES)
			return refuse(why, "%s has too many items; write at most %d", key->name,
				      MAX_CLOSURES);
		if (!scan_closure(&text, &closures->item[closures->count++], why))
			return false;
	}
	return true;
}

static void print_date(bool is_yearly, int value, FILE *out)
{
	struct tm parts = { .tm_mon = value / 100 - 1, .tm_mday = value % 100 };
	char text[16];

	if (!is_yearly)
		gmtime_r(&(time_t){ (time_t)value * SECONDS_A_DAY }, &parts);
	strftime(text, sizeof(text), is_yearly ? "%b %-d" : "%F", &parts);
	fputs(text, out);
}

static void print_closures(const struct key *key, const void *field, FILE *out)
{
	const struct closures *closures = field;

	for (int i = 0; i < closures->count; i++) {
		struct closure closure = closures->item[i];

		fputs(i ? ", " : "", out);
		print_date(closure.is_yearly, closure.first, out);
		if (closure.last != closure.first) {
			fputs(" to ", out);
			print_date(closure.is_yearly, closure.last, out);
		}
	}
}

static const char *const weekdays[WEEKDAYS] = { "monday", "tuesday",  "wednesday", "thursday",
						"friday", "saturday", "sunday" };

/* Reads a weekday such as Monday, Mondays, Tues or Wed. Returns -1 if there is none. */
static int scan_weekday(const char **text)
{
	size_t length = 0;

	while (isalpha((unsigned char)(*text)[length]))
		length++;
	for (int day = 0; length >= 3 && day < WEEKDAYS; day++) {
		bool is_plural = tolower((unsigned char)(*text)[length - 1]) == 's';

		if (strncasecmp(*text, weekdays[day], length - is_plural) == 0) {
			*text += length + strspn(*text + length, " ");
			return day;
		}
	}
	return -1;
}

static bool parse_weekdays(const struct key *key, const char *text, void *field, char *why)
{
	for (const char *rest = text; *rest; rest += strspn(rest, ",; ")) {
		int day = scan_weekday(&rest), last = day;

		if (*rest == '-' || strncasecmp(rest, "to ", 3) == 0) {
			rest += *rest == '-' ? 1 + strspn(rest + 1, " ")
					     : 2 + strspn(rest + 2, " ");
			last = scan_weekday(&rest);
		}
		if (day < 0 || last < 0)
			return refuse(why,
				      "'%.60s' is not a list of weekdays; write it as in monday, "
				      "tuesday, or mon-fri",
				      text);
		for (; day != last; day = (day + 1) % WEEKDAYS)
			*(uint32_t *)field |= BIT(day);
		*(uint32_t *)field |= BIT(last);
	}
	return true;
}

static void print_weekdays(const struct key *key, const void *field, FILE *out)
{
	uint32_t days = *(const uint32_t *)field;

	FOR_EACH_BIT(day, days)
		fprintf(out, "%s%s", days & FIRST_BITS(day) ? ", " : "", weekdays[day]);
}

const struct kind kind_weekdays = { parse_weekdays, print_weekdays, .is_list = true };
const struct kind kind_closures = { parse_closures, print_closures, .is_list = true };
