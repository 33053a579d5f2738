/* Parsers and printers for opening hours and time zones. */
#include <limits.h>
#include <string.h>
#include <sys/stat.h>

#include "daemon/config/schema/kinds.h"
#include "daemon/config/syntax/words.h"

#define ZONES "/usr/share/zoneinfo"

/* Skips spaces, and then `mark` if it comes next. Returns whether it did. */
static bool skip(const char **text, const char *mark)
{
	*text += strspn(*text, " ");
	if (strncmp(*text, mark, strlen(mark)) != 0)
		return false;
	*text += strlen(mark);
	*text += strspn(*text, " ");
	return true;
}

/* Reads a time such as 09:30. Returns the minutes since midnight, or -1. */
static int scan_time(const char **text)
{
	int64_t hour = scan_number(text), minute;
	const char *digits;

	if (hour < 0 || hour > 24 || !(skip(text, ":") || skip(text, ".")))
		return -1;
	digits = *text;
	minute = scan_number(text);
	if (*text - digits != 2 || minute > (hour == 24 ? 0 : 59))
		return -1;
	return (int)(hour * 60 + minute);
}

static bool scan_span(const char **text, struct span *span)
{
	span->from = scan_time(text);
	/* Word processors turn a hyphen into an en dash. */
	span->to = skip(text, "-") || skip(text, "\u2013") ? scan_time(text) : -1;
	return span->from >= 0 && span->from < MINUTES_A_DAY && span->to >= 0;
}

static bool parse_opening(const struct key *key, const char *text, void *field, char *why)
{
	struct opening *opening = field;
	const char *rest = same_word(text, "always") ? "00:00-24:00" : text;
	bool good = true;

	opening->given = true;
	if (same_word(text, "closed"))
		return true;
	do {
		struct span *span = &opening->span[opening->count];

		if (opening->count++ == MAX_SPANS)
			return refuse(why, "%s has too many time ranges; write at most %d",
				      key->name, MAX_SPANS);
		good = scan_span(&rest, span);
		if (good && span->from == span->to)
			return refuse(why, "'%.60s' ends when it begins; write 00:00-24:00, closed",
				      text);
	} while (good && skip(&rest, ","));
	return (good && !*rest) ||
	       refuse(why,
		      "'%.60s' is not opening hours; write them by the 24-hour clock, as in "
		      "09:00-18:00, or closed",
		      text);
}

static void print_opening(const struct key *key, const void *field, FILE *out)
{
	const struct opening *opening = field;

	if (!opening->count)
		fputs("closed", out);
	for (int i = 0; i < opening->count; i++) {
		struct span span = opening->span[i];

		fprintf(out, "%s%02d:%02d-%02d:%02d", i ? ", " : "", span.from / 60, span.from % 60,
			span.to / 60, span.to % 60);
	}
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

static void print_zone(const struct key *key, const void *field, FILE *out)
{
	fputs(field, out);
}

const struct kind kind_opening = { parse_opening, print_opening };
const struct kind kind_zone = { parse_zone, print_zone };
