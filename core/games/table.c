#include <string.h>

#include "core/games/table.h"

/* One row for each game: the name of its struct game_type. The first game is the default. */
/* clang-format off */
#define GAMES(ROW) \
	ROW(classic_game) \
	ROW(practice_game) \
	ROW(grid_game) \
	ROW(extend_game) \
	ROW(elimination_game) \
	ROW(span_game) \
	ROW(code_game) \
	/* end of the list */
/* clang-format on */

#define DECLARE(type) extern const struct game_type type;
#define POINT_TO(type) &(type),

GAMES(DECLARE)

const struct game_type *const game_types[] = { GAMES(POINT_TO) };
const int catalog_count = LENGTH(game_types);

_Static_assert(LENGTH(game_types) <= MAX_GAMES, "raise MAX_GAMES");

const struct game_info *catalog_game(int id)
{
	return &game_types[id]->info;
}

int catalog_find(const char *name)
{
	int id = catalog_count - 1;

	while (id >= 0 && strcmp(name, catalog_game(id)->name) != 0)
		id--;
	return id;
}

bool catalog_endless(const struct rules *rules, int id)
{
	return game_types[id]->terms(&rules->settings[id]).endless;
}

bool catalog_has_fixed_answer(const struct rules *rules, int id)
{
	return game_types[id]->terms(&rules->settings[id]).needed_pads;
}

uint32_t catalog_traits(const struct rules *rules, int id)
{
	const struct game_type *type = game_types[id];
	struct game_terms terms = type->terms(&rules->settings[id]);

	return (type->keeps_result ? BIT(TRAIT_KEEPS_RESULT) : 0) |
	       (type->never_abandoned ? BIT(TRAIT_WAITS_FOR_EVER) : 0) |
	       (type->shows_beat ? BIT(TRAIT_SHOWS_STANDING) : 0) |
	       (terms.first_press_counts ? BIT(TRAIT_NO_PLAYBACK) : 0) |
	       (type->start_keeps_score ? BIT(TRAIT_START_KEEPS_SCORE) : 0) |
	       (terms.resumes && !rules->coins_per_game ? BIT(TRAIT_RESUMES) : 0);
}

bool catalog_pad_starts(const struct rules *rules, int id)
{
	return rules->pad_starts &&
	       (!game_types[id]->waits_for_start || !(rules->wired & BIT(CONTROL_START)));
}

bool catalog_is_harder(const struct rules *rules, const struct rules *than, int id)
{
	struct game_terms new = game_types[id]->terms(&rules->settings[id]);
	struct game_terms old = game_types[id]->terms(&than->settings[id]);
	int more_rounds = new.rounds - old.rounds;
	int fewer_lives = (old.lives ? old.lives : INT8_MAX) - (new.lives ? new.lives : INT8_MAX);

	return more_rounds >= 0 && fewer_lives >= 0 && more_rounds + fewer_lives > 0;
}

bool catalog_pays(int id)
{
	return !game_types[id]->wins_nothing;
}
