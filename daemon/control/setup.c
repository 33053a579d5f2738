#include "daemon/control/setup.h"
#include "config/languages.h"
#include "core/names.h"
#include "daemon/control/set.h"
#include "records/fields.h"

json_t *setup_coin_value(const struct config *config)
{
	const struct money *value = &config->coin_value;

	return value->units ? json_pack("{si si ss}", "units", value->units, "decimals",
					value->decimals, "currency", value->currency)
			    : NULL;
}

/* Describes the games that these rules offer. It replaces any earlier description of them. */
static void describe_games(json_t *setup, const struct rules *rules)
{
	for (int i = 0; i < rules->games.count; i++) {
		const struct game_info *game = catalog_game(rules->games.item[i]);
		json_t *traits = add_list(json_child(setup, "traits"), game->name);
		char id[32];

		snprintf(id, sizeof(id), "about_%s", game->name);
		set_word(json_child(setup, "descriptions"), game->name, language_english(id));
		FOR_EACH_BIT(trait, catalog_traits(rules, rules->games.item[i]))
			json_array_append_new(traits, json_string(trait_names[trait]));
	}
}

static json_t *list_partials(const struct partial *partials)
{
	json_t *list = json_array();

	for (int i = 0; i < MAX_PARTIALS && partials[i].level != 0; i++) {
		json_array_append_new(list, json_pack("[fff]", partials[i].ratio, partials[i].level,
						      partials[i].decay));
	}
	return list;
}

static json_t *describe_voice(const struct voice_model *voice)
{
	return json_pack("{ss so so si}", "name", voice->name, "note", list_partials(voice->note),
			 "buzz", list_partials(voice->buzz), "highest", HIGHEST_PARTIAL);
}

json_t *setup_describe(const struct status_view *view)
{
	const struct rules *rules = &view->config->rules;
	json_t *setup = json_object(), *controls = add_list(setup, "controls");
	json_t *pitches = add_list(setup, "pitches"), *pad_presets = add_list(setup, "pad_presets");
	const struct presets *presets = &view->config->presets;

	set_number(setup, "normal_price", rules->coins_per_game);
	set_flag(setup, "has_price", rulebook_has_price(view->cabinet->book));
	json_object_set_new(setup, "voice",
			    describe_voice(&voice_models[view->config->board.sound.voice]));
	set_flag(setup, "pad_starts",
		 catalog_pad_starts(view->cabinet->rules, view->cabinet->game.id));
	set_word(setup, "version", VERSION);
	set_flag(setup, "virtual", view->virtual);
	set_flag(setup, "win_output", rules->outputs_wired & BIT(OUTPUT_WIN));
	set_flag(setup, "tickets", rules->outputs_wired & BIT(OUTPUT_MOTOR));
	set_flag(setup, "pulses", rules->win_hold);
	set_flag(setup, "latches", rules_latch(rules));
	set_flag(setup, "starts_enabled", rules->enabled);
	json_object_update_new(setup,
			       json_pack("{so?}", "coin_value", setup_coin_value(view->config)));
	FOR_EACH_BIT(control, rules->wired)
		json_array_append_new(controls, json_string(control_names[control]));
	for (int pad = 0; pad < rules->pads; pad++) {
		json_array_append_new(pitches, json_integer(rules->pitch[pad]));
		json_array_append_new(json_list(setup, "colors"), color_text(rules->color[pad]));
	}
	for (int pad = 0; *view->config->pad_presets && pad < rules->pads; pad++)
		json_array_append_new(pad_presets,
				      json_string(preset_name(presets, presets->of_pad[pad])));
	FOR_EACH_RULES(each, view->cabinet->book)
		describe_games(setup, each);
	describe_games(setup, view->cabinet->rules);
	describe_games(setup, view->cabinet->game.rules);
	return setup;
}
