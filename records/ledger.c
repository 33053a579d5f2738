#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#include "core/catalog.h"
#include "records/collections.h"
#include "records/fields.h"
#include "records/ledger.h"
#include "records/scoreboards.h"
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

/* Takes over `boards`. */
static void set_scoreboards(json_t *ledger, const char *card, json_t *boards)
{
	json_object_set(json_child(ledger, "scoreboards"), card, boards);
	if (!json_object_size(boards))
		json_object_del(json_object_get(ledger, "scoreboards"), card);
	json_decref(boards);
}

static void add_scoreboards(json_t *ledger, const char *card, const json_t *more)
{
	set_scoreboards(ledger, card,
			scoreboards_combine_json(of_card(ledger, "scoreboards", card),
						 COMBINE_UNION, more));
}

/* Removes from another card's scoreboards what has been cleared on this card. */
static void drop_cleared(json_t *games, const struct scoreboards *boards)
{
	for (int id = 0; id < catalog_count; id++) {
		json_t *presets = json_object_get(games, catalog_game(id)->name), *entry;
		const char *preset;
		void *next;

		json_object_foreach_safe(presets, next, preset, entry) {
			const struct scoreboard *board = scoreboards_find(boards, id, preset, true);

			for (int kind = 0; board && kind < TOP_KINDS; kind++) {
				if (!board->top[kind].place[0].score)
					json_object_del(entry, top_names[kind]);
			}
			if (!board)
				json_object_del(presets, preset);
		}
	}
}

static void catch_up_scoreboards(json_t *ledger, const struct records *records, const char *own)
{
	json_t *games;
	const char *card;
	void *next;

	json_object_foreach_safe(json_child(ledger, "scoreboards"), next, card, games) {
		drop_cleared(games, &records->scoreboards);
		add_scoreboards(ledger, card, NULL);
	}
	set_scoreboards(ledger, own, scoreboards_to_json(&records->scoreboards, false));
	json_object_set_new(ledger, "score_clears", json_integer(records->score_clears));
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
	}
	json_object_set_new(ledger, "clears", clears);
	catch_up_scoreboards(ledger, records, own);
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
	/* An open ledger has the collections that were stored, and those that were made since. */
	size_t most_collections = (size_t)2 * KEPT_PERIODS;

	return !stored ||
	       (are_whole(json_object_get(stored, "counts")) &&
		are_whole(json_object_get(stored, "cleared")) &&
		json_object_size(json_object_get(stored, "scoreboards")) <= MOST_CARDS &&
		json_array_size(json_object_get(stored, "collections")) <= most_collections);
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

/* Adds the scoreboards of `side` to `ledger`, less those of games that it has cleared since. */
static void add_uncleared(json_t *ledger, const json_t *side)
{
	const json_t *stored;
	const char *card;

	json_object_foreach(json_object_get(side, "scoreboards"), card, stored) {
		json_t *games = json_copy((json_t *)stored);

		for (int id = 0; id < catalog_count; id++) {
			const char *game = catalog_game(id)->name;

			if (plays_in(of_card(side, "counts", card), game) <=
			    plays_in(of_card(ledger, "cleared", card), game))
				json_object_del(games, game);
		}
		add_scoreboards(ledger, card, games);
		json_decref(games);
	}
}

void ledger_merge(json_t *ledger, const json_t *other)
{
	json_t *counts = counts_to_merge(ledger, other), *ours = json_copy(ledger);

	sums_apply(ledger, "cleared", SUM_LARGER, json_object_get(other, "cleared"));
	json_object_set_new(ledger, "scoreboards", json_object());
	add_uncleared(ledger, other);
	add_uncleared(ledger, ours);
	sums_apply(ledger, "counts", SUM_LARGER, counts);
	collections_merge(ledger, other, NULL);
	json_decref(ours);
	json_decref(counts);
}

json_t *ledger_gain(const json_t *before, const json_t *after, const char *own)
{
	return json_pack("{so so}", "own_counts",
			 sums_combine(of_card(after, "counts", own), SUM_MINUS,
				      of_card(before, "counts", own)),
			 "own_scoreboards",
			 scoreboards_combine_json(of_card(after, "scoreboards", own),
						  COMBINE_SUBTRACT,
						  of_card(before, "scoreboards", own)));
}

static bool has_same(const json_t *a, const json_t *b, const char *key)
{
	return json_equal(json_object_get(a, key), json_object_get(b, key));
}

static void keep_own_scoreboards(json_t *ledger, const json_t *later, const char *own,
				 const json_t *brought)
{
	json_t *played = scoreboards_combine_json(of_card(later, "scoreboards", own),
						  COMBINE_SUBTRACT, brought);
	const json_t *share;
	const char *card;

	/* What has been cleared since the restore must not come back. */
	if (!has_same(ledger, later, "clears") || !has_same(ledger, later, "score_clears")) {
		json_object_foreach(json_object_get(ledger, "counts"), card, share)
			set_scoreboards(ledger, card,
					json_deep_copy(of_card(later, "scoreboards", card)));
	} else {
		add_scoreboards(ledger, own, played);
	}
	json_decref(played);
}

void ledger_keep_own(json_t *ledger, const json_t *later, const char *own, const json_t *brought)
{
	keep_own_scoreboards(ledger, later, own, json_object_get(brought, "own_scoreboards"));
	if (!has_same(ledger, later, "clears"))
		json_object_set_new(ledger, "cleared",
				    json_deep_copy(json_object_get(later, "cleared")));
	json_object_set_new(json_child(ledger, "counts"), own,
			    sums_combine(of_card(later, "counts", own), SUM_MINUS,
					 json_object_get(brought, "own_counts")));
	collections_merge(ledger, later, own);
}

void ledger_close(json_t *ledger, struct records *records)
{
	const json_t *counts = json_object_get(ledger, "counts");
	json_t *cleared = sums_combine(counts, SUM_SMALLER, json_object_get(ledger, "cleared"));
	const json_t *games;
	const char *card;
	char own[ORIGIN_SIZE];

	ledger_key(records, own);
	json_object_set_new(ledger, "cleared", cleared);
	json_object_set_new(ledger, "clears", json_integer(records->clears));
	add_up(ledger, "counts", &records->counts);
	add_up(ledger, "cleared", &records->cleared);
	collections_settle(ledger, &records->periods);
	json_object_set_new(ledger, "score_clears", json_integer(records->score_clears));
	memset(&records->scoreboards, 0, sizeof(records->scoreboards));
	json_object_foreach(json_object_get(ledger, "scoreboards"), card, games)
		scoreboards_add_json(&records->scoreboards, games, strcmp(card, own) != 0);
}
