#include <string.h>

#include "records/collections.h"
#include "records/fields.h"
#include "records/sums.h"

/* The meters in a mark. After the first, they follow enum period_figure from PERIOD_COINS. */
static const size_t marked[] = {
	offsetof(struct meters, collections),  offsetof(struct meters, coins),
	offsetof(struct meters, given),	       offsetof(struct meters, paid_games),
	offsetof(struct meters, refunds),      offsetof(struct meters, tickets_earned),
	offsetof(struct meters, tickets_paid), offsetof(struct meters, tickets_by_hand),
};

static int64_t *meter_at(struct meters *meters, int index)
{
	return (int64_t *)(void *)((char *)meters + marked[index]);
}

static int64_t number_in(const json_t *object, const char *key, int64_t most)
{
	return MIN(MAX(json_integer_value(json_object_get(object, key)), 0), most);
}

static json_t *mark_of(struct meters meters)
{
	json_t *mark = json_array();

	for (int i = 0; i < LENGTH(marked); i++)
		json_array_append_new(mark, json_integer(MAX(*meter_at(&meters, i), 0)));
	return mark;
}

/* Returns the sum of all the marks. */
static struct meters meters_of(const json_t *marks)
{
	struct meters sum = { 0 };
	const json_t *mark;
	const char *card;

	json_object_foreach((json_t *)marks, card, mark) {
		for (int i = 0; i < LENGTH(marked); i++)
			*meter_at(&sum, i) += json_integer_value(json_array_get(mark, (size_t)i));
	}
	return sum;
}

/* Returns the marks of all that the ledger's cards have counted. */
static json_t *present_marks(const json_t *ledger)
{
	json_t *marks = json_object(), *stored;
	const char *card;

	json_object_foreach(json_object_get(ledger, "counts"), card, stored) {
		struct counts counts;

		counts_from_json(stored, &counts);
		json_object_set_new(marks, card, mark_of(counts.meters));
	}
	return marks;
}

/* Shares the meters of the whole cabinet: the other cards have `others`, and `own` has the rest. */
static json_t *share(struct meters all, const json_t *others, const char *own)
{
	struct meters theirs = meters_of(others);
	json_t *marks = json_deep_copy(others);

	for (int i = 0; i < LENGTH(marked); i++)
		*meter_at(&all, i) -= *meter_at(&theirs, i);
	json_object_set_new(marks, own, mark_of(all));
	return marks;
}

void collections_catch_up(json_t *ledger, const struct records *records, const char *own,
			  int64_t count)
{
	const struct periods *periods = &records->periods;
	json_t *list = json_list(ledger, "collections"), *others = present_marks(ledger);
	struct meters meters = periods->start;
	int64_t from = periods->opened_at;
	bool is_all = count >= KEPT_PERIODS || !json_object_get(ledger, "base");
	size_t end;

	if (is_all)
		json_array_clear(list);
	end = json_array_size(list);
	json_object_del(others, own);
	meters.collections = records->counts.meters.collections;
	for (int age = 0; age < MIN(count, KEPT_PERIODS); age++) {
		json_array_insert_new(
			list, end,
			json_pack("{ss sI sI so}", "card", own, "time",
				  (json_int_t)periods->closed[PERIOD_TO][age], "tickets_owed",
				  (json_int_t)periods->closed[PERIOD_TICKETS_OWED][age], "marks",
				  share(meters, others, own)));
		from = periods->closed[PERIOD_FROM][age];
		meters.collections--;
		for (int i = 1; i < LENGTH(marked); i++)
			*meter_at(&meters, i) -= periods->closed[PERIOD_COINS + i - 1][age];
	}
	if (is_all)
		json_object_set_new(json_child(ledger, "base"), "marks",
				    share(meters, others, own));
	if (!end && periods->is_open)
		json_object_set_new(json_child(ledger, "base"), "time", json_integer(from));
	json_decref(others);
}

static const char *card_of(const json_t *collection)
{
	const char *card = json_string_value(json_object_get(collection, "card"));

	return card ? card : "";
}

/* Returns how many collections `card` had made by the time of this one. */
static json_int_t made_by(const json_t *collection, const char *card)
{
	const json_t *mark = json_object_get(json_object_get(collection, "marks"), card);

	return json_integer_value(json_array_get(mark, 0));
}

/* Returns whether the card that made `later` knew of `earlier`. */
static bool knew_of(const json_t *later, const json_t *earlier)
{
	return made_by(later, card_of(earlier)) >= made_by(earlier, card_of(earlier));
}

static bool is_same(const json_t *a, const json_t *b)
{
	return strcmp(card_of(a), card_of(b)) == 0 && knew_of(a, b) && knew_of(b, a);
}

/* With no dates to go by, a backup's collections come first, since it is most often the older. */
static bool comes_before(const json_t *added, const json_t *ours)
{
	int64_t time = number_in(ours, "time", INT32_MAX);

	if (knew_of(ours, added) != knew_of(added, ours))
		return knew_of(ours, added);
	return !time || number_in(added, "time", INT32_MAX) <= time;
}

static void merge_bases(json_t *base, const json_t *other)
{
	json_t *marks = sums_combine(json_object_get(other, "marks"), SUM_LARGER, NULL);
	int64_t more = meters_of(marks).collections -
		       meters_of(json_object_get(base, "marks")).collections;
	int64_t time = number_in(other, "time", INT32_MAX);

	if (json_object_get(other, "time") &&
	    (more > 0 || (!more && time < number_in(base, "time", INT32_MAX))))
		json_object_set_new(base, "time", json_integer(time));
	sums_apply(base, "marks", SUM_LARGER, marks);
	json_decref(marks);
}

void collections_merge(json_t *ledger, const json_t *other, const char *card)
{
	json_t *list = json_list(ledger, "collections"), *added;
	size_t i, place = 0;

	json_array_foreach(json_object_get(other, "collections"), i, added) {
		size_t same = 0;

		while (same < json_array_size(list) && !is_same(json_array_get(list, same), added))
			same++;
		if (same < json_array_size(list)) {
			place = MAX(place, same + 1);
			/* An undo may have cut the marks on one side. */
			if (!card)
				sums_apply(json_array_get(list, same), "marks", SUM_LARGER,
					   json_object_get(added, "marks"));
		} else if (!card) {
			while (place < same && !comes_before(added, json_array_get(list, place)))
				place++;
			json_array_insert_new(list, place++, json_deep_copy(added));
		} else if (strcmp(card_of(added), card) == 0) {
			json_array_append_new(list, json_deep_copy(added));
		}
	}
	if (!card)
		merge_bases(json_child(ledger, "base"), json_object_get(other, "base"));
}

/* Moves `last` on to the collection that follows it. */
static void advance(json_t *last, const json_t *collection)
{
	sums_apply(last, "marks", SUM_LARGER, json_object_get(collection, "marks"));
	json_object_set_new(last, "time", json_integer(number_in(collection, "time", INT32_MAX)));
}

void collections_settle(json_t *ledger, struct periods *periods)
{
	json_t *list = json_list(ledger, "collections"), *base = json_child(ledger, "base");
	json_t *present = present_marks(ledger), *last, *collection;
	size_t i;

	sums_apply(base, "marks", SUM_SMALLER, present);
	json_array_foreach(list, i, collection)
		sums_apply(collection, "marks", SUM_SMALLER, present);
	for (; json_array_size(list) > KEPT_PERIODS; json_array_remove(list, 0))
		advance(base, json_array_get(list, 0));

	last = json_deep_copy(base);
	*periods = (struct periods){ .is_open = true,
				     .opened_at = number_in(base, "time", INT32_MAX),
				     .start = meters_of(json_object_get(base, "marks")) };
	json_array_foreach(list, i, collection) {
		struct meters meters;

		advance(last, collection);
		meters = meters_of(json_object_get(last, "marks"));
		period_close(periods, &meters, number_in(collection, "tickets_owed", COUNTER_MAX),
			     number_in(last, "time", INT32_MAX));
	}
	json_decref(last);
	json_decref(present);
}
