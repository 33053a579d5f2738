#include "daemon/control/top.h"
#include "records/days.h"
#include "records/fields.h"
#include "records/scoreboards.h"

static json_t *if_kept(int number)
{
	return number == NOT_KEPT ? json_null() : json_integer(number);
}

json_t *top_describe(const struct cabinet *cabinet, int game, const char *preset)
{
	json_t *lists = json_pack("{ss ss}", "game", catalog_game(game)->name, "preset", preset);

	for (enum top_kind kind = 0; kind < TOP_KINDS; kind++) {
		struct top top =
			ending_top(&cabinet->ending, &cabinet->records, game, preset, kind);
		json_t *list = json_list(lists, top_names[kind]);

		for (const struct placing *each = top.place;
		     each < top.place + TOP_PLACES && each->score; each++)
			json_array_append_new(list,
					      json_pack("{si so so so}", "score", each->score,
							"mistakes", if_kept(each->mistakes),
							"seconds", if_kept(each->seconds), "time",
							minute_to_json(each->minute)));
	}
	return lists;
}

static void add_board(json_t *boards, json_t *board)
{
	const json_t *other;
	size_t i;

	json_array_foreach(boards, i, other) {
		if (json_equal(other, board))
			break;
	}
	if (i == json_array_size(boards))
		json_array_append(boards, board);
	json_decref(board);
}

json_t *top_for_screen(const struct cabinet *cabinet)
{
	const struct game_result *result = &cabinet->status.result;
	const struct rules *rules = cabinet->rules;
	json_t *reply = json_pack("{sb sn}", "ok", true, "spread"),
	       *boards = json_list(reply, "boards");
	int preset = cabinet->choice.preset;
	int64_t scores[MAX_STEPS + 1];

	/* The last turn of the loop is for Start. */
	for (int pad = 0; pad < rules->pads + !!(rules->wired & BIT(CONTROL_START)); pad++) {
		int of_pad = pad < rules->pads ? cabinet->book->presets->of_pad[pad] : 0;
		int game = choice_game(cabinet, of_pad);
		char label[PRESET_LABEL_SIZE];

		rulebook_scoreboard(cabinet->book, preset, of_pad, game, label);
		if (!pad || cabinet->book->presets->count)
			add_board(boards, top_describe(cabinet, game, label));
	}
	if (result->verdict && (catalog_traits(rules, result->game) & BIT(TRAIT_SHOWS_STANDING))) {
		records_spread(&cabinet->records, result->game, result->scoreboard, scores);
		json_object_set_new(reply, "spread", counts_to_list(scores, LENGTH(scores)));
	}
	return reply;
}
