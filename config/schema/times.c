/* Parsers and printers for opening hours and time zones. */
#include <fnmatch.h>
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "config/schema/kinds.h"
#include "config/syntax/words.h"

#define ZONES "/usr/share/zoneinfo"
#define HOUR 60
#define NOON (12 * HOUR)
#define SPAN_TEXT_SIZE 48

/* How a time was written, which shows how sure its half of the day is. */
enum time_form {
	FORM_TWO_DIGITS, /* 05:00 */
	FORM_ONE_DIGIT,	 /* 5:00 */
	FORM_AM_PM,	 /* 5am */
};

struct span_form {
	enum time_form from, to;
};

/* Skips spaces, and then `mark` if it comes next. Returns whether it did. */
static bool skip(const char **text, const char *mark)
{
	*text += strspn(*text, " ");
	if (strncasecmp(*text, mark, strlen(mark)) != 0)
		return false;
	*text += strlen(mark);
	*text += strspn(*text, " ");
	return true;
}

/* Reads a time such as 09:30 or 5pm. Returns the minutes since midnight, or -1. */
static int scan_time(const char **text, enum time_form *form)
{
	const char *digits = *text;
	int64_t hour = scan_number(text), minute = 0;
	bool has_minutes, pm;

	*form = *text - digits == 1 ? FORM_ONE_DIGIT : FORM_TWO_DIGITS;
	has_minutes = skip(text, ":") || skip(text, ".");
	digits = *text;
	if (has_minutes)
		minute = scan_number(text);
	if (hour < 0 || hour > 24 || (has_minutes && *text - digits != 2) ||
	    minute > (hour == 24 ? 0 : 59))
		return -1;
	pm = skip(text, "pm") || skip(text, "p.m.");
	if (!pm && !skip(text, "am") && !skip(text, "a.m."))
		return has_minutes ? (int)(hour * HOUR + minute) : -1;
	*form = FORM_AM_PM;
	return hour >= 1 && hour <= 12 ? (int)(hour % 12 * HOUR + minute) + (pm ? NOON : 0) : -1;
}

static bool scan_span(const char **text, struct span *span, struct span_form *form)
{
	span->from = scan_time(text, &form->from);
	if (!skip(text, "-") && !skip(text, "to"))
		return false;
	span->to = scan_time(text, &form->to);
	if (span->to == 0 && form->to == FORM_AM_PM)
		span->to = MINUTES_A_DAY;
	/* In "1:00-5pm" the first time could be in either half of the day. */
	return span->from >= 0 && span->from < MINUTES_A_DAY && span->to >= 0 &&
	       (form->from == FORM_AM_PM) == (form->to == FORM_AM_PM);
}

static bool scan_opening(const struct key *key, const char *text, struct opening *opening,
			 struct span_form forms[MAX_SPANS], char *why)
{
	const char *rest = same_word(text, "always") ? "00:00-24:00" : text;
	bool good = true;

	opening->given = true;
	if (same_word(text, "closed"))
		return true;
	do {
		struct span *span = &opening->span[opening->count];

		if (opening->count == MAX_SPANS)
			return refuse(why, "%s has too many time ranges; write at most %d",
				      key->name, MAX_SPANS);
		good = scan_span(&rest, span, &forms[opening->count++]);
		if (good && span->from == span->to)
			return refuse(why,
				      "'%.60s' ends when it begins; write the end by the 24-hour "
				      "clock, or 00:00-24:00, or closed",
				      text);
	} while (good && (skip(&rest, ",") || skip(&rest, ";")));
	return (good && !*rest) || refuse(why,
					  "'%.60s' is not opening hours; write them as in "
					  "09:00-18:00 or 9am-6pm, or closed",
					  text);
}

static bool parse_opening(const struct key *key, const char *text, void *field, char *why)
{
	return scan_opening(key, text, field, (struct span_form[MAX_SPANS]){ 0 }, why);
}

/*
 * Returns whether range `index` was probably written by the 12-hour clock, with no am or pm. If so,
 * `meant` is the range that its author probably meant.
 */
static bool lacks_pm(const struct opening *opening, int index, struct span_form form,
		     struct span *meant)
{
	struct span span = opening->span[index];
	bool out_of_order = index && span.from < opening->span[index - 1].from;

	*meant = (struct span){ span.from, span.to + NOON };
	if (form.from == FORM_AM_PM || span.to < HOUR || span.to > NOON)
		return false;
	/* Such as 9:00-5:00 or 17:00-12:00, but not 17:00-02:00 or 13:00-02:00. */
	if (span.to < span.from)
		return meant->to > span.from && (span.from < NOON + HOUR ||
						 form.to == FORM_ONE_DIGIT || span.to >= 10 * HOUR);
	/* Such as 1:00-5:00, or the second range of "09:00-12:00, 01:00-05:00". */
	meant->from += NOON;
	return span.from >= HOUR && span.from < 7 * HOUR &&
	       (form.from == FORM_ONE_DIGIT || out_of_order);
}

static const char *span_text(struct span span, char text[SPAN_TEXT_SIZE])
{
	snprintf(text, SPAN_TEXT_SIZE, "%02d:%02d-%02d:%02d", span.from / HOUR, span.from % HOUR,
		 span.to / HOUR, span.to % HOUR);
	return text;
}

static const char *span_am_pm(struct span span, char text[SPAN_TEXT_SIZE])
{
	snprintf(text, SPAN_TEXT_SIZE, "%d:%02d%s-%d:%02d%s", (span.from / HOUR + 11) % 12 + 1,
		 span.from % HOUR, span.from < NOON ? "am" : "pm", (span.to / HOUR + 11) % 12 + 1,
		 span.to % HOUR, span.to < NOON ? "am" : "pm");
	return text;
}

static bool check_opening(const struct key *key, const char *text, char *why)
{
	char likely[SPAN_TEXT_SIZE], literal[SPAN_TEXT_SIZE];
	struct span_form forms[MAX_SPANS] = { 0 };
	struct opening opening = { 0 };
	struct span meant;

	scan_opening(key, text, &opening, forms, why);
	for (int i = 0; i < opening.count; i++) {
		if (lacks_pm(&opening, i, forms[i], &meant))
			return refuse(why,
				      "'%.60s' could be by the 12-hour or the 24-hour clock; write "
				      "%s, or %s if you mean that",
				      text, span_text(meant, likely),
				      span_am_pm(opening.span[i], literal));
	}
	return true;
}

static void print_opening(const struct key *key, const void *field, FILE *out)
{
	const struct opening *opening = field;
	const struct span_form form = { FORM_TWO_DIGITS, FORM_TWO_DIGITS };
	char text[SPAN_TEXT_SIZE];
	struct span meant;

	if (!opening->count)
		fputs("closed", out);
	for (int i = 0; i < opening->count; i++)
		fprintf(out, "%s%s", i ? ", " : "",
			lacks_pm(opening, i, form, &meant) ? span_am_pm(opening->span[i], text)
							   : span_text(opening->span[i], text));
}

/* Checks that the zone exists, because the C library silently treats an unknown name as UTC. */
static bool parse_zone(const struct key *key, const char *text, void *field, char *why)
{
	char path[PATH_MAX];
	struct stat status;

	snprintf(path, sizeof(path), ZONES "/%s", text);
	if (*text < 'A' || *text > 'Z' || strchr(text, '.') || stat(path, &status) < 0 ||
	    !S_ISREG(status.st_mode))
		return refuse(why,
			      "'%.60s' is not a time zone; write one such as Europe/London or "
			      "America/New_York, with its capital letters",
			      text);
	return kind_text.parse(key, text, field, why);
}

/* Refuses the zones whose names suggest another time than the one that they keep. */
static bool check_zone(const struct key *key, const char *text, char *why)
{
	static const struct {
		const char *name, *with_summer_time, *without;
	} fixed[] = {
		{ "EST", "America/New_York", "America/Panama" },
		{ "MST", "America/Denver", "America/Phoenix" },
		{ "GMT", "Europe/London", "UTC" },
		{ "GMT+0", "Europe/London", "UTC" },
		{ "Greenwich", "Europe/London", "UTC" },
	};

	for (int i = 0; i < LENGTH(fixed); i++) {
		if (strcmp(text, fixed[i].name) == 0)
			return refuse(why,
				      "%s has no summer time; write %s if your clocks change, or "
				      "%s if they do not",
				      text, fixed[i].with_summer_time, fixed[i].without);
	}
	if (fnmatch("Etc/GMT[+-][1-9]*", text, 0) == 0)
		return refuse(why,
			      "%s means UTC%c%s, with no summer time; write the zone of a city "
			      "that has your time, such as Europe/Paris or America/Panama",
			      text, strchr(text, '+') ? '-' : '+', text + strlen("Etc/GMT+"));
	return true;
}

static void print_zone(const struct key *key, const void *field, FILE *out)
{
	fputs(field, out);
}

const struct kind kind_opening = { parse_opening, print_opening, check_opening, .is_list = true };
const struct kind kind_zone = { parse_zone, print_zone, check_zone };
