#include <inttypes.h>
#include <stdio.h>

#include "core/catalog.h"
#include "records/collections.h"
#include "records/fields.h"
#include "records/ledger.h"
#include "records/sums.h"

const char *ledger_key(const struct records *records, char key[ORIGIN_SIZE])
{
	snprintf(key, ORIGIN_SIZE, "%" PRId64, records->origin);
	return key;
}

static json_t *of_card(const json_t *ledger, const char *part, const char *card)
{
	return json_object_get(json_object_get(ledger, part), card);
}

static void add_up(const json_t *ledger, const char *part, struct counts *counts)
{
	json_t *total = sums_total(json_object_get(ledger, part), NULL);

	counts_from_json(total, counts);
	json_decref(total);
}

/* Gives the card `own` what is left of `all` after the other cards' shares. */
static void set_own_share(json_t *shares, const char *own, const struct counts *all)
{
	json_t *others = sums_total(shares, own);

	json_object_set_new(shares, own, counts_to_json(all));
	sums_apply(shares, own, SUM_MINUS, others);
	json_decref(others);
}

json_t *ledger_open(const json_t *stored, const struct records *records)
{
	json_t *ledger = stored ? json_deep_copy(stored) : json_object();
	json_t *counts = json_child(ledger, "counts"), *clears = json_integer(records->clears);
	char own[ORIGIN_SIZE];
	struct counts before;

	ledger_key(records, own);
	add_up(ledger, "counts", &before);
	collections_catch_up(ledger, records, own,
			     records->counts.meters.collections - before.meters.collections);
	set_own_share(counts, own, &records->counts);
	if (!json_equal(clears, json_object_get(ledger, "clears"))) {
		json_object_set_new(ledger, "cleared", json_deep_copy(counts));
		set_own_share(json_object_get(ledger, "cleared"), own, &records->cleared);
		json_object_del(ledger, "best");
	}
	json_object_set_new(ledger, "clears", clears);
	for (int id = 0; id < catalog_count; id++)
		json_object_set_new(json_child(json_child(ledger, "best"), own),
				    catalog_game(id)->name,
				    json_integer(records->standings[id].own_best));
	return ledger;
}

static bool are_whole(const json_t *shares)
{
	const json_t *share;
	const char *card;
	struct counts counts;

	json_object_foreach((json_t *)shares, card, share) {
		if (!json_is_object(share) || !counts_from_json(share, &counts))
			return false;
	}
	return json_is_object(shares) && json_object_size(shares) <= MOST_CARDS;
}

bool ledger_is_whole(const json_t *stored)
{
	return !stored || (are_whole(json_object_get(stored, "counts")) &&
			   are_whole(json_object_get(stored, "cleared")) &&
			   json_array_size(json_object_get(stored, "collections")) <= KEPT_PERIODS);
}

/*
 * Returns the counts of `other`, to be merged into the ledger. A card of version 1.1 or before gets
 * its opening balance from the credits that it happened to hold, so the first one stays.
 */
static json_t *counts_to_merge(const json_t *ledger, const json_t *other)
{
	json_t *shares = json_deep_copy(json_object_get(other, "counts")), *share;
	const char *card;

	json_object_foreach(shares, card, share) {
		if (of_card(ledger, "counts", card))
			json_object_del(json_object_get(share, "books"), "opening");
	}
	return shares;
}

bool ledger_covers(const json_t *ledger, const json_t *other)
{
	json_t *theirs = counts_to_merge(ledger, other);
	json_t *excess = sums_combine(theirs, SUM_MINUS, json_object_get(ledger, "counts"));
	json_t *nothing = sums_combine(excess, SUM_SMALLER, NULL);
	bool covers = json_equal(excess, nothing);

	json_decref(nothing);
	json_decref(excess);
	json_decref(theirs);
	return covers;
}

static json_int_t plays_in(const json_t *counts, const char *game)
{
	const json_t *score = json_object_get(json_object_get(counts, "games"), game);

	return json_integer_value(json_object_get(score, "plays"));
}

/* Returns the best scores of `side`, less those of games that `ledger` has cleared since. */
static json_t *uncleared_best(const json_t *side, const json_t *ledger)
{
	json_t *best = sums_combine(json_object_get(side, "best"), SUM_LARGER, NULL), *games;
	const char *card;

	json_object_foreach(best, card, games) {
		for (int id = 0; id < catalog_count; id++) {
			const char *game = catalog_game(id)->name;

			if (plays_in(of_card(side, "counts", card), game) <=
			    plays_in(of_card(ledger, "cleared", card), game))
				json_object_del(games, game);
		}
	}
	return best;
}

void ledger_merge(json_t *ledger, const json_t *other)
{
	json_t *counts = counts_to_merge(ledger, other), *best;

	sums_apply(ledger, "cleared", SUM_LARGER, json_object_get(other, "cleared"));
	json_object_set_new(ledger, "best", uncleared_best(ledger, ledger));
	best = uncleared_best(other, ledger);
	sums_apply(ledger, "best", SUM_LARGER, best);
	sums_apply(ledger, "counts", SUM_LARGER, counts);
	collections_merge(ledger, other, NULL);
	json_decref(best);
	json_decref(counts);
}

void ledger_keep_own(json_t *ledger, const json_t *later, const char *own, const json_t *brought)
{
	if (!json_equal(json_object_get(ledger, "clears"), json_object_get(later, "clears"))) {
		json_object_set_new(ledger, "cleared",
				    json_deep_copy(json_object_get(later, "cleared")));
		json_object_del(ledger, "best");
	}
	json_object_set_new(json_child(ledger, "counts"), own,
			    sums_combine(of_card(later, "counts", own), SUM_MINUS, brought));
	sums_apply(json_child(ledger, "best"), own, SUM_LARGER, of_card(later, "best", own));
	collections_merge(ledger, later, own);
}

void ledger_close(json_t *ledger, struct records *records)
{
	const json_t *counts = json_object_get(ledger, "counts");
	json_t *cleared = sums_combine(counts, SUM_SMALLER, json_object_get(ledger, "cleared"));
	char own[ORIGIN_SIZE];

	ledger_key(records, own);
	json_object_set_new(ledger, "cleared", cleared);
	json_object_set_new(ledger, "clears", json_integer(records->clears));
	add_up(ledger, "counts", &records->counts);
	add_up(ledger, "cleared", &records->cleared);
	collections_settle(ledger, &records->periods);
	for (int id = 0; id < catalog_count; id++) {
		struct standings *standings = &records->standings[id];
		const char *game = catalog_game(id)->name, *card;
		const json_t *games;

		standings->best = 0;
		standings->own_best =
			json_integer_value(json_object_get(of_card(ledger, "best", own), game));
		json_object_foreach(json_object_get(ledger, "best"), card, games)
			standings->best = MAX(standings->best,
					      json_integer_value(json_object_get(games, game)));
	}
}
