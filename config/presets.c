#include <string.h>

#include "common/must.h"
#include "config/presets.h"
#include "config/schema/overrides.h"
#include "config/schema/preset-section.h"
#include "config/schema/resolve.h"
#include "config/syntax/characters.h"
#include "config/warnings.h"

/* Marks a key as given, and leaves any error about it to the preset's own lines. */
#define NO_LINE (-1)

static struct parser open_trial(const struct config *config, struct diagnostics *diagnostics)
{
	return (struct parser){ memcpy(must_alloc(sizeof(*config)), config, sizeof(*config)),
				diagnostics,
				must_alloc(keys_count() * sizeof(struct source_line[MAX_PADS])) };
}

static void close_trial(struct parser *trial)
{
	free(trial->config);
	parser_destroy(trial);
}

/* Gives `trial` the rules of a preset, with that of a pad on top. `source` may be NULL. */
static void compose(struct parser *trial, const struct config *config, const struct parser *source,
		    int preset, int of_pad)
{
	const int layers[] = { 0, preset ? preset : -1, of_pad ? of_pad : -1 };

	trial->config->rules = config->rules;
	FOR_EACH_KEY(key) {
		trial->lines[key - keys_table()][0].number = 0;
		if (key->derived)
			key_reset(key, trial->config, 0);
	}
	for (int i = 0; i < LENGTH(layers); i++) {
		FOR_EACH_OVERRIDE(each, config) {
			ptrdiff_t row = each.key - keys_table();

			if (each.preset != layers[i])
				continue;
			key_replace(each.key, key_field(each.key, trial->config, 0), each.value);
			trial->lines[row][0].number =
				source && i ? source->lines[row][each.preset].number : NO_LINE;
		}
	}
	config_resolve_rules(trial);
}

/* Returns the set of the presets that pads choose. It always has 0. */
static uint32_t of_pads(const struct presets *presets)
{
	uint32_t set = BIT(0);

	for (int pad = 0; pad < MAX_PADS; pad++)
		set |= BIT(presets->of_pad[pad]);
	return set;
}

static struct rules *compose_all(const struct config *config, struct rulebook *book)
{
	const struct presets *presets = &config->presets;
	size_t count = (size_t)(presets->count + 1) * (size_t)bit_count(of_pads(presets));
	struct rules *all = must_alloc(count * sizeof(*all)), *next = all;
	struct diagnostics unused = { .file = "" };
	struct parser trial = open_trial(config, &unused);

	for (int preset = 0; preset <= presets->count; preset++) {
		FOR_EACH_BIT(of_pad, of_pads(presets)) {
			compose(&trial, config, NULL, preset, of_pad);
			*next = trial.config->rules;
			book->rules[preset][of_pad] = next++;
		}
	}
	close_trial(&trial);
	return all;
}

struct rules *presets_make_book(const struct config *config, struct rulebook *book)
{
	struct rules *all;

	*book = (struct rulebook){ &config->presets, { { &config->rules } } };
	all = config->presets.count ? compose_all(config, book) : NULL;
	FOR_EACH_RULES(rules, book) {
		for (int i = 0; i < rules->games.count; i++)
			book->fixed_answers |= catalog_has_fixed_answer(rules, rules->games.item[i])
						       ? BIT(rules->games.item[i])
						       : 0;
	}
	return all;
}

static void check_hours(struct parser *parser, int preset)
{
	const struct presets *presets = &parser->config->presets;
	struct hours own = preset_hours(presets, preset);

	if (presets->days[preset] && !presets->hours[preset].given)
		diagnose_error(parser->diagnostics, parser->days_line[preset].number,
			       "days needs hours too; for whole days, add hours = 00:00-24:00");
	for (int other = 1; presets->hours[preset].given && other < preset; other++) {
		struct hours theirs = preset_hours(presets, other);
		int minute = MINUTES_A_DAY, end = minute + WEEKDAYS * MINUTES_A_DAY;

		while (minute && !(hours_open(&own, minute) && hours_open(&theirs, minute)))
			minute = hours_change(hours_open(&own, minute) ? &theirs : &own, minute,
					      end);
		if (minute)
			diagnose_error(
				parser->diagnostics, parser->hours_line[preset].number,
				"its hours overlap those of [preset %s], at %02d:%02d; change the "
				"hours or the days of one",
				presets->name[other], minute % MINUTES_A_DAY / 60, minute % 60);
	}
}

static bool sets_price(const struct config *config, int preset)
{
	return override_find(config, preset, preset_key("cabinet.coins_per_game")->base);
}

static bool pad_starts_a_game(const struct rules *rules)
{
	bool starts = false;

	for (int i = 0; i < rules->games.count; i++)
		starts |= catalog_pad_starts(rules, rules->games.item[i]);
	return starts;
}

static void read_pad_presets(struct parser *parser)
{
	struct config *config = parser->config;
	struct diagnostics *diagnostics = parser->diagnostics;
	char text[sizeof(config->pad_presets)],
		*rest = plain_text(strcpy(text, config->pad_presets));
	const char *separators = strpbrk(text, ",;") ? ",;" : " ";
	int line = parser_line(parser, config->pad_presets), count = 0;

	memset(config->pad_presets, 0, sizeof(config->pad_presets));
	for (char *name; (name = strtok_r(NULL, separators, &rest)); count++) {
		int preset = preset_find(&config->presets, name = trim_blanks(name));

		if (preset < 0)
			diagnose_error(
				diagnostics, line,
				"there is no [preset %.40s]; add it, or write normal for that pad",
				name);
		else if (preset && sets_price(config, preset))
			diagnose_error(
				diagnostics, line,
				"[preset %s] sets the price, so a pad cannot choose it; remove "
				"its cabinet.coins_per_game",
				name);
		else if (count < MAX_PADS)
			config->presets.of_pad[count] = (uint8_t)preset;
	}
	for (int pad = 0; pad < config->rules.pads; pad++)
		strcat(strcat(config->pad_presets, pad ? ", " : ""),
		       preset_name(&config->presets, config->presets.of_pad[pad]));
	if (count != config->rules.pads)
		diagnose_error(diagnostics, line,
			       "there are %d pads, but pad_presets lists %d; write a preset, or "
			       "normal, for each pad, with commas between them",
			       config->rules.pads, count);
	if (!pad_starts_a_game(&config->rules))
		diagnose_error(diagnostics, line,
			       "no pad starts a game, so none can choose a preset; %s, or remove "
			       "pad_presets",
			       config->rules.pad_starts ? "offer a game such as classic"
							: "set pad_starts = yes");
}

static void set_scope(struct parser *parser, int preset, int of_pad)
{
	const struct presets *presets = &parser->config->presets;
	struct diagnostics *diagnostics = parser->diagnostics;

	diagnostics->scope_line = parser->preset_line[of_pad ? of_pad : preset];
	if (of_pad)
		snprintf(diagnostics->scope, sizeof(diagnostics->scope),
			 "in [preset %s] with [preset %s]: ", presets->name[of_pad],
			 presets->name[preset]);
	else
		snprintf(diagnostics->scope, sizeof(diagnostics->scope),
			 "in [preset %s]: ", presets->name[preset]);
}

void presets_check(struct parser *parser)
{
	const struct config *config = parser->config;
	const struct presets *presets = &config->presets;
	struct diagnostics *diagnostics = parser->diagnostics;
	struct parser trial;

	/* Each preset would repeat an error of the rest of the file. */
	if (!diagnostics->errors && *config->pad_presets)
		read_pad_presets(parser);
	if (diagnostics->errors || !presets->count)
		return;
	trial = open_trial(config, diagnostics);
	for (int preset = 1; preset <= presets->count; preset++) {
		set_scope(parser, preset, 0);
		check_hours(parser, preset);
		compose(&trial, config, parser, preset, 0);
		config_warn_of_preset(&trial, &config->rules, of_pads(presets) & BIT(preset));
	}
	for (int preset = 1; !diagnostics->errors && preset <= presets->count; preset++) {
		FOR_EACH_BIT(of_pad, of_pads(presets) & ~BIT(0)) {
			set_scope(parser, preset, of_pad);
			compose(&trial, config, parser, preset, of_pad);
		}
	}
	*diagnostics->scope = '\0';
	diagnostics->scope_line = 0;
	close_trial(&trial);
}

void presets_print_easy_and_hard(uint32_t games, FILE *out)
{
	fputs("\n[preset easy]\n", out);
	FOR_EACH_BIT(id, games)
		fprintf(out, "%s\n", catalog_game(id)->easy);
	fputs("\n[preset hard]\n", out);
	FOR_EACH_BIT(id, games)
		fprintf(out, "%s\n", catalog_game(id)->hard);
}
