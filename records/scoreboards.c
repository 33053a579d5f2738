#include <string.h>

#include "common/must.h"
#include "core/catalog.h"
#include "records/fields.h"
#include "records/scoreboards.h"

const char *const top_names[TOP_KINDS] = {
	[TOP_TODAY] = "today", [TOP_MONTH] = "month", [TOP_EVER] = "ever"
};

static json_t *top_to_json(const struct top *top)
{
	json_t *list = json_pack("[I]", (json_int_t)top->began);

	for (const struct placing *each = top->place; each < top->place + TOP_PLACES && each->score;
	     each++)
		json_array_append_new(list, json_pack("[iiii]", each->score, each->mistakes,
						      each->seconds, each->minute));
	return list;
}

static json_t *board_to_json(const struct scoreboard *board)
{
	json_t *object = json_object();
	int count = LENGTH(board->scores);

	while (count && !board->scores[count - 1])
		count--;
	for (int score = 0; score < count; score++)
		json_array_append_new(json_list(object, "scores"),
				      json_integer(board->scores[score]));
	for (int kind = 0; kind < TOP_KINDS; kind++) {
		if (board->top[kind].place[0].score)
			json_object_set_new(object, top_names[kind],
					    top_to_json(&board->top[kind]));
	}
	return object;
}

json_t *scoreboards_to_json(const struct scoreboards *boards, bool is_brought)
{
	json_t *games = json_object();

	FOR_EACH_SCOREBOARD(board, boards) {
		json_t *object = board->is_brought == is_brought ? board_to_json(board) : NULL;

		if (json_object_size(object))
			json_object_set(json_child(games, catalog_game(board->game)->name),
					board->preset, object);
		json_decref(object);
	}
	return games;
}

static bool is_between(const json_t *value, json_int_t least, json_int_t most)
{
	return json_is_integer(value) && json_integer_value(value) >= least &&
	       json_integer_value(value) <= most;
}

static bool top_from_json(const json_t *list, struct top *top)
{
	const json_t *began = json_array_get(list, 0);

	for (size_t i = 1; i < json_array_size(list); i++) {
		json_t *item = json_array_get(list, i);
		int score, mistakes, seconds, minute;

		if (json_unpack(item, "[iiii]", &score, &mistakes, &seconds, &minute) < 0 ||
		    score < 1 || score > INT16_MAX || mistakes < NOT_KEPT || mistakes > INT16_MAX ||
		    seconds < NOT_KEPT || minute < 0)
			return false;
		top_enter(top, json_integer_value(began),
			  (struct placing){ (int16_t)score, (int16_t)mistakes, seconds, minute });
	}
	return !list || is_between(began, -COUNTER_MAX, INT32_MAX);
}

static bool board_from_json(const json_t *object, struct scoreboard *board)
{
	const json_t *scores = json_object_get(object, "scores");
	bool whole = json_is_object(object);

	for (size_t score = 0; score < MIN(json_array_size(scores), MAX_STEPS + 1); score++) {
		whole &= is_between(json_array_get(scores, score), 0, INT32_MAX);
		board->scores[score] = (int32_t)json_integer_value(json_array_get(scores, score));
	}
	for (int kind = 0; kind < TOP_KINDS; kind++)
		whole &= top_from_json(json_object_get(object, top_names[kind]), &board->top[kind]);
	return whole;
}

static bool is_empty(const struct scoreboard *board)
{
	static const struct scoreboard empty;

	return memcmp(board->scores, empty.scores, sizeof(empty.scores)) == 0 &&
	       memcmp(board->top, empty.top, sizeof(empty.top)) == 0;
}

bool scoreboards_add_json(struct scoreboards *boards, const json_t *object, bool is_brought)
{
	for (int id = 0; id < catalog_count; id++) {
		const json_t *entry;
		const char *preset;

		json_object_foreach(json_object_get(object, catalog_game(id)->name), preset,
				    entry) {
			struct scoreboard board = { .game = id, .is_brought = is_brought };

			if (!*preset || strlen(preset) >= sizeof(board.preset) ||
			    !board_from_json(entry, &board))
				return false;
			strcpy(board.preset, preset);
			if (!is_empty(&board))
				scoreboards_combine_one(boards, COMBINE_ADD, &board);
		}
	}
	return !object || json_is_object(object);
}

json_t *scoreboards_combine_json(const json_t *a, enum combining how, const json_t *b)
{
	struct scoreboards *sides = must_alloc(2 * sizeof(*sides));
	json_t *result;

	scoreboards_add_json(&sides[0], a, false);
	scoreboards_add_json(&sides[1], b, false);
	scoreboards_combine(&sides[0], how, &sides[1]);
	result = scoreboards_to_json(&sides[0], false);
	free(sides);
	return result;
}
