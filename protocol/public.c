#include <string.h>

#include "protocol/message.h"
#include "protocol/public.h"

/* clang-format off */
static const char *const status_fields[] = {
	"ok", "error", "message", "event", "protocol", "name", "mode", "records", "hours",
	"game", "games", "fixed_answers", "phase", "round", "rounds", "completed", "progress",
	"length", "lives", "last_score", "last_beat", "last_tickets", "best", "best_today", "hints",
	"strict", "reversed", "resume_round", "failed", "interrupted", "solved", "prompt",
	"digits", "segments", "credits", "coins_per_game", "tickets_owed", "enabled", "won",
	"win_output", "latched", "win_id", "win_due", "volume", "waiting", "obstacles", "accepts",
	"devices", "setup", "time", "run_id", "today", "utc_offset", "has_zone", "history_tag",
	"game_id", "started_at", "last_mistake", "result", "win_output_lost", "opens_at",
	"closes_at", "preset", "presets", "preset_until", "game_preset", "prompt_id",
	NULL,
};
/* These are public only while the answer is not fixed. */
static const char *const pad_fields[] = { "pad", "pads", "tone", "note", "buzz", NULL };
static const char *const stats_fields[] = {
	"ok", "error", "message", "hints", "solves", "volume", "latched", "credits", "tickets_owed",
	NULL,
};
/* The screen for the public needs no secret even where one is set, so it gets less than that. */
static const char *const show_fields[] = {
	"name", "mode", "game", "preset", "game_preset", "phase", "round", "rounds", "completed",
	"progress", "length", "lives", "prompt_id", "obstacles", "opens_at", "credits", "coins_per_game",
	"won", "result", NULL,
};
static const char *const show_setup_fields[] = {
	"colors", "coin_value", "normal_price", "pad_starts", "pad_presets", NULL,
};
static const char *const show_score_fields[] = { "boards", "spread", NULL };
static const char *const top_fields[] = {
	"ok", "error", "message", "game", "preset", "today", "month", "ever", NULL,
};
static const char *const score_fields[] = {
	"plays", "wins", "best", "points", "mean", "scores", "timed_plays", "play_ms", NULL,
};
/* These are the fields of a day in a report, and the cells of a row in the daily CSV. */
static const char *const day_fields[] = {
	"date", "clock", "clock_set", "game", "plays", "wins", "best", "mean", "minutes_awake",
	"hours_awake", "faults", "solves", "hints", "cabinet", "unknown", NULL,
};
/* clang-format on */

/* Returns a new object with the named fields of `from`. The values are shared, not copied. */
static json_t *pick(const json_t *from, const char *const *names)
{
	json_t *picked = json_object();

	for (; *names; names++)
		json_object_set(picked, *names, json_object_get(from, *names));
	return picked;
}

static void pick_figures(json_t *shown, const json_t *status)
{
	json_t *names = json_array(), *name;
	size_t i;

	json_array_foreach(json_object_get(status, "figures"), i, name) {
		const char *key = json_string_value(name);

		if (list_has(status, "secret_figures", key))
			continue;
		json_array_append(names, name);
		json_object_set(shown, key, json_object_get(status, key));
	}
	json_object_set_new(shown, "figures", names);
	json_object_set_new(shown, "secret_figures", json_array());
}

/* Shows a frame's pads as dark and silent. */
static void darken_pads(json_t *shown, const json_t *frame)
{
	json_t *pads = json_array(), *pad;
	size_t i;

	json_array_foreach(json_object_get(frame, "pads"), i, pad)
		json_array_append_new(pads, json_pack("{ss ss si sb}", "name", text_of(pad, "name"),
						      "color", text_of(pad, "color"), "level", 0,
						      "lit", false));
	json_object_update_new(shown, json_pack("{so si si}", "pads", pads, "tone", 0, "note", 0));
}

/* A pad that is stuck, worn or never pressed may be a pad of the answer, so it is not named. */
static json_t *pick_troubles(const json_t *troubles, bool hides_pads)
{
	json_t *shown = json_array(), *trouble;
	size_t i;

	json_array_foreach(troubles, i, trouble) {
		json_t *copy = json_copy(trouble);
		bool names_a_pad = text_is(trouble, "code", "E5") ||
				   strncmp(text_of(trouble, "button"), "pad ", strlen("pad ")) == 0;

		if (hides_pads && names_a_pad) {
			json_t *vague = json_pack(
				"{ss ss}", "button", "", "message",
				"a button needs repair. It is not named here, since that could "
				"give the answer away; see simon-status.txt, or simonctl status");

			json_object_update_existing_new(copy, vague);
		}
		if (!json_equal(copy, json_array_get(shown, json_array_size(shown) - 1)))
			json_array_append(shown, copy);
		json_decref(copy);
	}
	return shown;
}

bool public_hides_pads(const json_t *status)
{
	const json_t *fixed = json_object_get(status, "fixed_answers");

	/* A daemon of an earlier version does not say, as for a moment during an upgrade. */
	return !fixed || json_array_size(fixed);
}

json_t *public_status(const json_t *status)
{
	const json_t *fixed = json_object_get(status, "fixed_answers");
	bool any_fixed = public_hides_pads(status);
	json_t *shown = status ? pick(status, status_fields) : NULL;

	if (!json_object_get(status, "game"))
		return shown;
	pick_figures(shown, status);
	if (fixed && !list_has(status, "fixed_answers", text_of(status, "game")))
		json_object_update_new(shown, pick(status, pad_fields));
	else if (json_object_get(status, "pads"))
		darken_pads(shown, status);
	json_object_set_new(shown, "faults",
			    pick_troubles(json_object_get(status, "faults"), any_fixed));
	json_object_set_new(shown, "warnings",
			    pick_troubles(json_object_get(status, "warnings"), any_fixed));
	/* The service pages show the takings, and the pads that have a warning. */
	if (text_is(status, "mode", "service"))
		json_object_update_existing_new(
			shown, json_pack("{ss s[ii]}", "digits", "  ", "segments", 0, 0));
	return shown;
}

json_t *public_stats(const json_t *stats)
{
	json_t *shown = pick(stats, stats_fields), *games = json_object(), *score;
	const char *name;

	json_object_foreach(json_object_get(stats, "games"), name, score)
		json_object_set_new(games, name, pick(score, score_fields));
	if (json_object_get(stats, "games"))
		json_object_set(shown, "games", games);
	json_decref(games);
	/* It has only best scores and spreads of scores. */
	json_object_set(shown, "presets", json_object_get(stats, "presets"));
	return shown;
}

json_t *public_top(const json_t *top)
{
	return pick(top, top_fields);
}

json_t *public_show(const json_t *status, const json_t *setup, const json_t *scores)
{
	json_t *shown = pick(status, show_fields);

	json_object_update_new(shown, pick(setup, show_setup_fields));
	json_object_update_new(shown, pick(scores, show_score_fields));
	return shown;
}

json_t *public_day(const json_t *day)
{
	return pick(day, day_fields);
}

bool public_shows_score(const char *field)
{
	const char *const *name = score_fields;

	while (*name && strcmp(*name, field) != 0)
		name++;
	return *name;
}
