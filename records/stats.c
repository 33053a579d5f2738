#include <string.h>

#include "core/catalog.h"
#include "records/fields.h"
#include "records/stats.h"

#define METER(name) offsetof(struct meters, name), FIELD_COUNT

static const struct field figures[] = {
	{ "coins", METER(coins), FIELD_CLEARED | FIELD_REQUIRED },
	{ "socket_coins", METER(socket_coins), FIELD_CLEARED },
	{ "credits_added", METER(credits_added), FIELD_CLEARED },
	{ "credits_removed", METER(credits_removed), FIELD_CLEARED },
	{ "paid_games", METER(paid_games), FIELD_CLEARED },
	{ "credits_spent", METER(spent), FIELD_CLEARED },
	{ "refunds", METER(refunds), FIELD_CLEARED },
	{ "hints", METER(hints), FIELD_CLEARED },
	{ "solves", METER(solves), FIELD_CLEARED },
	{ 0 },
};

/* `stats clear` leaves these as they are. */
static const struct field lifetime_figures[] = {
	{ "lifetime_coins", METER(coins), FIELD_REQUIRED },
	{ "tickets_earned", METER(tickets_earned) },
	{ "tickets_added", METER(tickets_added) },
	{ "tickets_paid", METER(tickets_paid) },
	{ "tickets_removed", METER(tickets_by_hand) },
	{ 0 },
};

static const struct field_group since_clear[] = { { figures, .items = 1 }, { 0 } };
static const struct field_group lifetime[] = { { lifetime_figures, .items = 1 }, { 0 } };

static int best_of(const struct records *records, int game, const char *preset)
{
	return scoreboards_top(&records->scoreboards, game, preset, TOP_EVER, 0).place[0].score;
}

static void add_presets(json_t *stats, const struct records *records)
{
	FOR_EACH_SCOREBOARD(board, &records->scoreboards) {
		int64_t scores[MAX_STEPS + 1];

		if (strcmp(board->preset, NORMAL) == 0)
			continue;
		records_spread(records, board->game, board->preset, scores);
		json_object_set_new(json_child(json_child(stats, "presets"), board->preset),
				    catalog_game(board->game)->name,
				    json_pack("{si so}", "best",
					      best_of(records, board->game, board->preset),
					      "scores", counts_to_list(scores, LENGTH(scores))));
	}
}

json_t *stats_to_json(const struct records *records)
{
	struct meters all = records->counts.meters;
	json_t *stats = json_object();
	struct counts counts;

	records_stats(records, &counts);
	for (int id = 0; id < catalog_count; id++) {
		const struct score *score = &counts.game[id];

		json_object_set_new(
			json_child(stats, "games"), catalog_game(id)->name,
			json_pack("{si sf}", "best", best_of(records, id, NORMAL), "mean",
				  (double)score->points / (double)MAX(score->plays, 1)));
	}
	add_presets(stats, records);
	fields_to_json(stats, since_clear, &counts.meters, 0);
	/* The books are never cleared. */
	counts.meters = all;
	fields_to_json(stats, counts_layout, &counts, 0);
	all.tickets_by_hand += all.tickets_written_off;
	fields_to_json(stats, lifetime, &all, 0);
	return stats;
}

/* Raises meters to at least the figures of a layout. What they gain belongs to no period. */
static void raise_meters(struct records *records, const struct field_group *layout,
			 const struct meters *least)
{
	FOR_EACH_FIELD(place, layout) {
		int64_t gain =
			MAX(FIELD_IN(least, place) - FIELD_IN(&records->counts.meters, place), 0);

		FIELD_IN(&records->counts.meters, place) += gain;
		FIELD_IN(&records->periods.start, place) += gain;
	}
}

/* What version 1 kept of each game's best scores. */
struct old_best {
	int64_t ever, today, date;
};

static const struct field old_best_fields[] = {
	{ "best", offsetof(struct old_best, ever), FIELD_MAXIMUM },
	{ "best_today", offsetof(struct old_best, today), FIELD_LABEL },
	{ "best_date", offsetof(struct old_best, date), FIELD_LABEL },
	{ 0 },
};
static const struct field_group old_best_layout[] = { { old_best_fields, .items = 1 }, { 0 } };

static struct placing old_placing(int64_t score)
{
	return (struct placing){ (int16_t)MIN(score, INT16_MAX), NOT_KEPT, NOT_KEPT };
}

static bool read_best_scores(const json_t *root, struct scoreboards *boards)
{
	for (int id = 0; id < catalog_count; id++) {
		const json_t *game =
			json_object_get(json_object_get(root, "games"), catalog_game(id)->name);
		struct old_best best;
		struct top *top;

		if (!fields_from_json(game, old_best_layout, &best))
			return false;
		if (!best.ever)
			continue;
		top = scoreboards_get(boards, id, NORMAL, false)->top;
		top_enter(&top[TOP_EVER], 0, old_placing(best.ever));
		/* A larger number is no date, but the id of a day with no clock. */
		if (best.date > LAST_MINUTE / MINUTES_A_DAY)
			continue;
		top_enter(&top[TOP_TODAY], best.date, old_placing(best.today));
		top_enter(&top[TOP_MONTH], hours_month((int)best.date), old_placing(best.today));
	}
	return true;
}

bool stats_read_version_1(const json_t *root, struct records *records)
{
	json_int_t number =
		json_integer_value(json_object_get(json_object_get(root, "periods"), "number"));
	struct meters *meters = &records->counts.meters, recent = { 0 }, all = { 0 };

	if (!fields_from_json(root, since_clear, &recent) ||
	    !fields_from_json(root, lifetime, &all) || number < 0 || number > COUNTER_MAX)
		return false;
	/* The coins from before version 1.2 are taken to have been spent. */
	meters->spent += MAX(MAX(all.coins, recent.coins) - meters->coins, 0);
	raise_meters(records, lifetime, &all);
	raise_meters(records, since_clear, &recent);
	FOR_EACH_FIELD(place, since_clear)
		FIELD_IN(&records->cleared.meters, place) =
			FIELD_IN(meters, place) - FIELD_IN(&recent, place);
	meters->collections = MAX(number - 1, 0);
	meters_balance(meters, records->credits, records->tickets_owed);
	records->periods.is_open = number > 0;
	return read_best_scores(root, &records->scoreboards);
}

void stats_forget_version_1(json_t *root)
{
	FOR_EACH_FIELD(place, since_clear)
		json_object_del(root, place.field->name);
	FOR_EACH_FIELD(place, lifetime)
		json_object_del(root, place.field->name);
	json_object_del(json_object_get(root, "periods"), "number");
	for (int id = 0; id < catalog_count; id++) {
		FOR_EACH_FIELD(place, old_best_layout)
			json_object_del(json_object_get(json_object_get(root, "games"),
							catalog_game(id)->name),
					place.field->name);
	}
}
