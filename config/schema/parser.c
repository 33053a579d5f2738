#include <fnmatch.h>
#include <string.h>

#include "common/must.h"
#include "config/schema/kinds.h"
#include "config/schema/overrides.h"
#include "config/schema/parser.h"
#include "config/schema/preset-section.h"
#include "config/syntax/characters.h"
#include "config/syntax/words.h"

void parser_init(struct parser *parser, struct config *config, struct diagnostics *diagnostics)
{
	memset(config, 0, sizeof(*config));
	FOR_EACH_KEY(key) {
		for (int pad = 0; pad < key_fields(key); pad++)
			key_reset(key, config, pad);
	}
	*parser = (struct parser){ config, diagnostics,
				   must_alloc(keys_count() * sizeof(*parser->lines)) };
}

static void leave_section(struct parser *parser)
{
	if (parser->section && parser->diagnostics->errors > parser->errors_before) {
		parser->bad_web |= strcmp(parser->section, "web") == 0;
		parser->bad_mqtt |= strcmp(parser->section, "mqtt") == 0;
	}
	if (parser->bad_web && !*parser->diagnostics->in_web)
		strcpy(parser->diagnostics->in_web, parser->diagnostics->last);
	parser->errors_before = parser->diagnostics->errors;
	parser->section = "";
	parser->pad = 0;
	*parser->diagnostics->scope = '\0';
}

void parser_finish(struct parser *parser)
{
	leave_section(parser);
	if (parser->bad_web)
		memset(&parser->config->web, 0, offsetof(struct web_settings, hotspot));
	if (parser->bad_mqtt)
		memset(&parser->config->mqtt, 0, sizeof(parser->config->mqtt));
}

void parser_destroy(struct parser *parser)
{
	free(parser->lines);
}

/* `field` must belong to a key. */
static const struct source_line *source_of(const struct parser *parser, const void *field)
{
	size_t offset = (size_t)((const char *)field - (const char *)parser->config);
	const struct key *first = keys_table(), *key = first;

	while (offset < key->offset || offset >= key->offset + key->size * (size_t)key_fields(key))
		key++;
	return &parser->lines[key - first][(offset - key->offset) / key->size];
}

int parser_line(const struct parser *parser, const void *field)
{
	return source_of(parser, field)->number;
}

bool parser_refused(const struct parser *parser, const void *field)
{
	return source_of(parser, field)->refused;
}

/*
 * Returns the key of `section` that is spelt most like `word`, or NULL if none is close. If
 * `section` is NULL, searches the section names instead.
 */
static const char *nearest(const char *word, const char *section)
{
	const char *best = NULL;
	int best_distance = strlen(word) > 4 ? 3 : 2;

	FOR_EACH_KEY(key) {
		const char *candidate = section ? key->name : key->section;

		if ((!section || strcmp(section, key->section) == 0) &&
		    word_distance(word, candidate) < best_distance) {
			best_distance = word_distance(word, candidate);
			best = candidate;
		}
	}
	return best;
}

/* Lists the keys of `section`, or the section names if `section` is NULL. */
static const char *list_names(const char *section, char list[WHY_SIZE])
{
	const char *last = "";

	*list = '\0';
	FOR_EACH_KEY(key) {
		const char *name = section ? key->name : key->section;
		size_t used = strlen(list);

		if ((!section || strcmp(section, key->section) == 0) && strcmp(name, last) != 0)
			snprintf(list + used, WHY_SIZE - used, "%s%s", used ? ", " : "", name);
		last = section ? "" : name;
	}
	return list;
}

static bool has_name(const struct key *key, const char *name)
{
	return same_word(same_word(name, "colour") ? "color" : name, key->name);
}

/* Finds a key by its name. If `section` is NULL, returns the first match in any section. */
static const struct key *find_key(const char *section, const char *name)
{
	FOR_EACH_KEY(key) {
		if ((!section || strcmp(section, key->section) == 0) && has_name(key, name))
			return key;
	}
	return NULL;
}

static bool in_preset(const struct parser *parser)
{
	return parser->section && strcmp(parser->section, PRESET_SECTION) == 0;
}

const struct key *parser_key(const struct parser *parser, const char *name)
{
	if (in_preset(parser))
		return preset_key(name);
	return parser->section ? find_key(parser->section, name) : NULL;
}

/* Finds a key of this name, in any section, for which `value` is valid. */
static const struct key *find_home(const char *name, const char *value)
{
	FOR_EACH_KEY(key) {
		/* Any text is a valid path, but one such as GPIO4 was not meant as a file. */
		if (has_name(key, name) && key_accepts(key, value) &&
		    (key->kind != &kind_path || strpbrk(value, "./") ||
		     same_word(value, key->word)))
			return key;
	}
	return NULL;
}

static const char *sample_number(const char *section)
{
	return section_numbers(section) ? " 1" : "";
}

/* Enters a section such as [pad 2]. Returns false if `name` does not start with `section`. */
static bool enter_numbered(struct parser *parser, int line, const char *name, const char *section)
{
	const char *rest = name + strnlen(name, strlen(section));
	int64_t number;

	if (strncasecmp(name, section, strlen(section)) != 0)
		return false;
	rest += strspn(rest, " _-");
	number = scan_number(&rest);
	if (number < 1 || number > section_numbers(section) || *rest) {
		diagnose_error(parser->diagnostics, line,
			       "unknown section [%.60s]; write [%s 1] to [%s %d]", name, section,
			       section, section_numbers(section));
	} else {
		parser->section = section;
		parser->pad = (int)number - 1;
	}
	return true;
}

/* Enters a section [preset NAME]. Returns false if `section` is another. */
static bool enter_preset(struct parser *parser, int line, const char *section)
{
	const char *name = preset_section_name(section);
	char why[WHY_SIZE];
	int preset = name ? preset_add(&parser->config->presets, name, why) : -1;

	if (name && preset < 0)
		diagnose_error(parser->diagnostics, line, "%s", why);
	if (preset < 0)
		return name;
	parser->section = PRESET_SECTION;
	parser->pad = preset;
	parser->preset_line[preset] = line;
	snprintf(parser->diagnostics->scope, sizeof(parser->diagnostics->scope),
		 "in [preset %s]: ", name);
	return true;
}

void parser_section(void *context, int line, const char *name)
{
	struct parser *parser = context;
	const char *guess = name ? nearest(name, NULL) : NULL;

	leave_section(parser);
	if (!name || enter_preset(parser, line, name) ||
	    enter_numbered(parser, line, name, PAD_SECTION) ||
	    enter_numbered(parser, line, name, INPUT_SECTION))
		return;
	if (guess && same_word(name, guess))
		parser->section = guess;
	else if (guess)
		diagnose_error(parser->diagnostics, line,
			       "unknown section [%.60s]; did you mean [%s%s]?", name, guess,
			       sample_number(guess));
	else
		diagnose_error(parser->diagnostics, line,
			       "unknown section [%.60s]; the sections are %s, preset", name,
			       list_names(NULL, (char[WHY_SIZE]){ 0 }));
}

/*
 * Returns whether an unknown key's name may be shown. Where a section has secrets, the line may be
 * a stray secret that has a = or a : in it, so only a plain word that stands apart is shown.
 */
static bool may_quote(const char *section, const struct ini_setting *setting)
{
	const char *name = setting->name;
	bool is_word = fnmatch("+([a-z_-])", name, FNM_EXTMATCH | FNM_CASEFOLD) == 0;

	FOR_EACH_KEY(key) {
		/* A game's secrets are lists of numbers, which no word can be a part of. */
		if (key->secret && strcmp(section, key->section) == 0)
			return is_word && (key->needed_to_play || setting->name_stands_apart);
	}
	return true;
}

/* Before the first section, a name that resembles no key is not quoted: it may be a secret. */
static void report_unknown_key(struct parser *parser, const struct ini_setting *setting)
{
	const char *section = parser->section, *name = setting->name;
	int line = setting->line;
	const struct key *known = find_key(NULL, name), *home = find_home(name, setting->value);
	const struct key *elsewhere = home ? home : known;
	const char *right_section = elsewhere ? elsewhere->section : keys_table()->section;
	const char *guess = section ? nearest(name, section) : NULL;
	size_t first_word = strcspn(name, " ");
	char word[24];

	snprintf(word, sizeof(word), "%.*s", (int)first_word, name);
	if (name[first_word] && find_key(NULL, word) && find_key(NULL, word)->secret)
		diagnose_error(parser->diagnostics, line, "'%s' needs an = after it", word);
	else if (!section && !elsewhere)
		diagnose_error(parser->diagnostics, line,
			       "the setting needs a section; put a line such as [%s] above it",
			       right_section);
	else if (!section)
		diagnose_error(parser->diagnostics, line,
			       "'%.60s' needs a section; put a line such as [%s%s] above it", name,
			       right_section, sample_number(right_section));
	else if (home)
		diagnose_error(parser->diagnostics, line,
			       "unknown key '%.60s' in this section; move it under [%s%s]", name,
			       right_section, sample_number(right_section));
	else if (guess)
		diagnose_error(parser->diagnostics, line, "unknown key '%.60s'; did you mean '%s'?",
			       name, guess);
	else if (!known && !may_quote(section, setting))
		diagnose_error(parser->diagnostics, line, "unknown key; this section has %s",
			       list_names(section, (char[WHY_SIZE]){ 0 }));
	else
		diagnose_error(parser->diagnostics, line,
			       "unknown key '%.60s'; this section has %s", name,
			       list_names(section, (char[WHY_SIZE]){ 0 }));
}

/* Returns whether the text has " KEY = " in it, as when a paste has lost its line breaks. */
static bool holds_a_setting(const char *value)
{
	char text[INI_SETTING_LIMIT + 1];

	snprintf(text, sizeof(text), "%s", value);
	plain_text(text);
	for (char *word = text, *end; (end = strstr(word, " = ")); word = end + 2) {
		*end = '\0';
		if (strrchr(word, ' ') && find_key(NULL, strrchr(word, ' ') + 1))
			return true;
	}
	return false;
}

/* Returns whether an invalid value may have the line of a secret key joined to it. */
static bool may_hold_a_secret(const char *value)
{
	FOR_EACH_KEY(key) {
		if (key->secret && strcasestr(value, key->name))
			return true;
	}
	return false;
}

static bool parse(const struct parser *parser, const struct key *key, const char *value,
		  char why[WHY_SIZE])
{
	void *field = key->base ? override_add(parser->config, parser->pad, key->base)
				: key_field(key, parser->config, parser->pad);
	bool valid = field && key_parse(key, value, field, why);

	if (!field)
		return refuse(why, TOO_MANY_OVERRIDES);
	if (parser->diagnostics->stored)
		return valid;
	if (holds_a_setting(value) ||
	    (!valid && !key->kind->is_literal && may_hold_a_secret(value)))
		return refuse(why,
			      "another setting seems to follow %s; put each on a line of its own",
			      key->name);
	return valid && key_check(key, value, why);
}

enum ini_style parser_style(void *context, const char *name)
{
	const struct parser *parser = context;
	const struct key *key = parser_key(parser, name);

	/* config_print() puts every value that holds a sign in quotes, except a colour. */
	return key && !parser->diagnostics->stored ? key_style(key) : INI_WORD;
}

static struct source_line *source_of_key(struct parser *parser, const struct key *key)
{
	if (key_of_preset(key) && !key->base)
		return &(key->kind == &kind_opening ? parser->hours_line
						    : parser->days_line)[parser->pad];
	return &parser->lines[(key->base ? key->base : key) - keys_table()][parser->pad];
}

void parser_setting(void *context, const struct ini_setting *setting)
{
	struct parser *parser = context;
	const char *name = setting->name, *value = setting->value;
	int line = setting->line;
	const struct key *key = parser_key(parser, name);
	struct source_line *source;
	char why[WHY_SIZE];

	if (!key) {
		const char *bare = strchr(name, '.') ? strchr(name, '.') + 1 : name;

		/* A misplaced secret or ca_file must not leave [web] or [mqtt] unprotected. */
		parser->bad_web |= find_key("web", bare) != NULL;
		parser->bad_mqtt |= find_key("mqtt", bare) != NULL;
		/* An unknown section gives one error, not one for each of its keys. */
		if (in_preset(parser)) {
			preset_explain_key(name, why);
			diagnose_error(parser->diagnostics, line, "%s", why);
		} else if (!parser->section || parser->section[0]) {
			report_unknown_key(parser, setting);
		}
		return;
	}
	source = source_of_key(parser, key);
	if (source->number) {
		diagnose_error(parser->diagnostics, line,
			       "'%s' is already set on line %d; keep one of the two", key->name,
			       source->number);
		return;
	}
	source->number = line;
	parser->diagnostics->settings++;
	if (!parse(parser, key, value, why)) {
		diagnose_error(parser->diagnostics, line, "%s", why);
		source->refused = true;
		if (!key->base)
			key_reset(key, parser->config, parser->pad);
	}
}
