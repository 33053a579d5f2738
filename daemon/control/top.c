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
