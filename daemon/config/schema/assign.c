/* Matches sections and keys against the table, and says what a near miss may have meant. */
#include <ctype.h>
#include <string.h>

#include "daemon/config/diagnostics.h"

#define WORD_LIMIT 24

/* Edits from one word to the other; swapping two neighbours is one. */
static int distance(const char *a, const char *b)
{
	int rows = (int)strnlen(a, WORD_LIMIT), columns = (int)strnlen(b, WORD_LIMIT);
	int cost[WORD_LIMIT + 1][WORD_LIMIT + 1] = { { 0 } };

	for (int i = 0; i <= rows; i++) {
		for (int j = 0; j <= columns; j++) {
			int best = i + j;

			if (i && j) {
				best = MIN(cost[i - 1][j], cost[i][j - 1]) + 1;
				best = MIN(best,
					   cost[i - 1][j - 1] +
						   (tolower((unsigned char)a[i - 1]) != b[j - 1]));
			}
			if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
				best = MIN(best, cost[i - 2][j - 2] + 1);
			cost[i][j] = best;
		}
	}
	return cost[rows][columns];
}

/* The nearest key of a section, or with no section the nearest section. NULL if none is near. */
static const char *nearest(const char *word, const char *section)
{
	const char *best = NULL;
	int least = strlen(word) > 4 ? 3 : 2;

	for (int i = 0; i < key_count; i++) {
		const char *candidate = section ? keys[i].name : keys[i].section;

		if ((!section || strcmp(section, keys[i].section) == 0) &&
		    distance(word, candidate) < least) {
			least = distance(word, candidate);
			best = candidate;
		}
	}
	return best;
}

/* With no section, the first key of that name in any. */
static const struct key *find_key(const char *section, const char *name)
{
	if (same_word(name, "colour"))
		name = "color";
	for (int i = 0; i < key_count; i++) {
		if ((!section || strcmp(section, keys[i].section) == 0) &&
		    same_word(name, keys[i].name))
			return &keys[i];
	}
	return NULL;
}

static const char *sample_number(const char *section)
{
	return strcmp(section, PAD_SECTION) == 0 ? " 1" : "";
}

struct place config_find_section(struct parser *parser, int line, const char *name)
{
	const char *guess = nearest(name, NULL);

	if (strncasecmp(name, PAD_SECTION, strlen(PAD_SECTION)) == 0) {
		const char *rest = name + strlen(PAD_SECTION);
		int64_t pad;

		rest += strspn(rest, " _-");
		pad = scan_number(&rest);
		if (pad >= 1 && pad <= MAX_PADS && !*rest)
			return (struct place){ PAD_SECTION, (int)pad - 1 };
		diagnose_error(parser->diagnostics, line,
			       "unknown section [%s]; write [pad 1] to [pad %d]", name, MAX_PADS);
		return (struct place){ "", 0 };
	}
	if (guess && same_word(name, guess))
		return (struct place){ guess, 0 };
	if (guess)
		diagnose_error(parser->diagnostics, line,
			       "unknown section [%s]; did you mean [%s%s]?", name, guess,
			       sample_number(guess));
	else
		diagnose_error(parser->diagnostics, line,
			       "unknown section [%s]; simond --check lists them all", name);
	return (struct place){ "", 0 };
}

static void report_unknown_key(struct parser *parser, int line, const char *section,
			       const char *name)
{
	const struct key *elsewhere = find_key(NULL, name);
	const char *home = elsewhere ? elsewhere->section : keys[0].section;
	const char *guess = section ? nearest(name, section) : NULL;

	if (!section)
		diagnose_error(parser->diagnostics, line,
			       "'%s' needs a section; put a line such as [%s%s] above it", name,
			       home, sample_number(home));
	else if (elsewhere)
		diagnose_error(parser->diagnostics, line,
			       "unknown key '%s' in this section; move it under [%s%s]", name, home,
			       sample_number(home));
	else if (guess)
		diagnose_error(parser->diagnostics, line, "unknown key '%s'; did you mean '%s'?",
			       name, guess);
	else
		diagnose_error(parser->diagnostics, line,
			       "unknown key '%s'; simond --check lists them all", name);
}

static bool parse(const struct key *key, const char *value, void *field, char why[WHY_SIZE])
{
	char printed[CONFIG_SETTING_LIMIT + 1];

	if (!*value)
		return refuse(why, "%s has no value; write one, or remove the line for the default",
			      key->name);
	if (!key_parse(key, value, field, why))
		return false;
	/* What --check prints must be readable in its turn. */
	return config_format(key, field, printed) <= CONFIG_SETTING_LIMIT ||
	       refuse(why, "%s is over %d bytes when written in full; shorten it", key->name,
		      CONFIG_SETTING_LIMIT);
}

void config_assign(struct parser *parser, int line, struct place place, const char *name,
		   const char *value)
{
	const struct key *key = place.section ? find_key(place.section, name) : NULL;
	char why[WHY_SIZE];
	int *set_on;

	if (!key) {
		/* An unknown section is one error, not one for each of its keys. */
		if (!place.section || place.section[0])
			report_unknown_key(parser, line, place.section, name);
		return;
	}
	set_on = &parser->line[key - keys][place.pad];
	if (*set_on) {
		diagnose_error(parser->diagnostics, line,
			       "'%s' is already set on line %d; keep one of the two", key->name,
			       *set_on);
		return;
	}
	*set_on = line;
	if (!parse(key, value, key_field(key, parser->config, place.pad), why)) {
		diagnose_error(parser->diagnostics, line, "%s", why);
		parser->refused[key - keys][place.pad] = true;
		key_reset(key, parser->config, place.pad);
	}
}
