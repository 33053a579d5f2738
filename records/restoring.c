#include <string.h>

#include "records/copies.h"
#include "records/fields.h"
#include "records/ledger.h"
#include "records/restoring.h"

json_t *restoring_kept(const json_t *document)
{
	return json_pack("{so* so*}", "ledger", json_deep_copy(json_object_get(document, "ledger")),
			 "undo", json_deep_copy(json_object_get(document, "undo")));
}

const json_t *restoring_last(const json_t *kept)
{
	return json_array_get(json_object_get(kept, "undo"), 0);
}

/*
 * Adds the balances of a card that is seen for the first time. That card may hold credits from a
 * third card, which are here already, so this adds no more than the new counts explain.
 */
static void add_balances(struct records *records, const struct records *theirs)
{
	const struct meters *meters = &records->counts.meters;

	records->credits += MIN(MAX(meters_credits(meters) - records->credits, 0), theirs->credits);
	records->tickets_owed +=
		MIN(MAX(meters_tickets(meters) - records->tickets_owed, 0), theirs->tickets_owed);
}

/* Takes what a new card should have from the one that it replaces. */
static void take_over(struct records *records, const struct records *theirs)
{
	if (records->overrides.config_volume == theirs->overrides.config_volume)
		records->overrides.volume = theirs->overrides.volume;
	for (int button = 0; button < BUTTON_COUNT; button++) {
		struct contact_counts *ours = &records->button[button];
		const struct contact_counts *more = &theirs->button[button];

		ours->presses += more->presses;
		ours->glitches += more->glitches;
		ours->worst_bounce_us = MAX(ours->worst_bounce_us, more->worst_bounce_us);
	}
	for (int pad = 0; pad < MAX_PADS; pad++)
		records->unanswered[pad] = MAX(records->unanswered[pad], theirs->unanswered[pad]);
}

static const char *name_of(const struct field_place *place, char name[64])
{
	const struct field_group *group = place->group;

	snprintf(name, 64, "%s/%s", group->item_name ? group->item_name(place->item) : "",
		 place->field->name);
	return name;
}

/* Lists the fields that a restore has changed, apart from the counts, as [before, after]. */
static json_t *list_changes(const struct records *before, const struct records *after)
{
	json_t *changes = json_object();

	FOR_EACH_FIELD(place, records_layout) {
		json_int_t old = FIELD_IN(before, place), new = FIELD_IN(after, place);

		if ((place.field->flags & FIELD_RESTORED) && old != new)
			json_object_set_new(changes, name_of(&place, (char[64]){ 0 }),
					    json_pack("[II]", old, new));
	}
	return changes;
}

static void revert_changes(struct records *records, const json_t *changes, bool was_cleared)
{
	FOR_EACH_FIELD(place, records_layout) {
		const struct field *field = place.field;
		int64_t *now = &FIELD_IN(records, place);
		json_int_t old, new;

		if (!(field->flags & FIELD_RESTORED) ||
		    (was_cleared && (field->flags & FIELD_CLEARED)) ||
		    json_unpack(json_object_get(changes, name_of(&place, (char[64]){ 0 })), "[II]",
				&old, &new) < 0)
			continue;
		if (field->kind == FIELD_COUNT || field->kind == FIELD_BALANCE)
			*now = MAX(*now - (new - old), 0);
		else if (*now == new)
			*now = old;
	}
}

static void balance(struct records *records)
{
	/* The game in progress must still be paid for. */
	records->credits = MAX(records->credits, records->overrides.reserved);
	meters_balance(&records->counts.meters, records->credits, records->tickets_owed);
}

static json_t *share_of(const json_t *ledger, const struct records *records)
{
	return json_object_get(json_object_get(ledger, "counts"),
			       ledger_key(records, (char[ORIGIN_SIZE]){ 0 }));
}

static bool has_changed(const struct records *before, const struct records *after,
			const json_t *changes)
{
	int64_t old[PERIOD_FIGURES] = { 0 }, new[PERIOD_FIGURES] = { 0 };

	period_count(&before->periods.start, &before->counts.meters, old);
	period_count(&after->periods.start, &after->counts.meters, new);
	return json_object_size(changes) || memcmp(old, new, sizeof(old)) != 0 ||
	       memcmp(&before->counts, &after->counts, sizeof(after->counts)) != 0 ||
	       memcmp(&before->cleared, &after->cleared, sizeof(after->cleared)) != 0;
}

/* Returns the step that takes `after` back to `before`. */
static json_t *make_step(const json_t *old_ledger, const struct records *before,
			 const json_t *ledger, const struct records *after)
{
	json_t *new_ledger = ledger_open(ledger, after);
	json_t *step =
		ledger_gain(old_ledger, new_ledger, ledger_key(after, (char[ORIGIN_SIZE]){ 0 }));

	json_object_update_new(step, json_pack("{sI so}", "clears", (json_int_t)after->clears,
					       "changes", list_changes(before, after)));
	json_decref(new_ledger);
	return step;
}

void restoring_do(json_t *kept, struct records *records, const struct backup *backup, int64_t id,
		  bool history_changed)
{
	struct records before = *records;
	json_t *old_ledger = ledger_open(json_object_get(kept, "ledger"), records);
	json_t *ledger = json_deep_copy(old_ledger), *changes, *step;

	ledger_merge(ledger, backup->ledger);
	ledger_close(ledger, records);
	if (!share_of(old_ledger, &backup->records)) {
		add_balances(records, &backup->records);
		take_over(records, &backup->records);
	}
	balance(records);
	changes = list_changes(&before, records);
	if (history_changed || has_changed(&before, records, changes) ||
	    !json_equal(json_object_get(old_ledger, "scoreboards"),
			json_object_get(ledger, "scoreboards"))) {
		records->restores = MAX(records->restores, backup->records.restores) + 1;
		step = make_step(old_ledger, &before, ledger, records);
		json_object_update_new(step, json_pack("{sI sO* sO*}", "id", (json_int_t)id, "name",
						       backup->name, "date", backup->date));
		json_array_insert_new(json_list(kept, "undo"), 0, step);
		json_array_remove(json_list(kept, "undo"), UNDO_STEPS);
		json_object_set(kept, "ledger", ledger);
	} else {
		*records = before;
	}
	json_decref(changes);
	json_decref(ledger);
	json_decref(old_ledger);
}

bool restoring_fits(const json_t *document, const struct records *records,
		    const struct backup *backup)
{
	json_t *kept = restoring_kept(document);
	struct records result = *records;
	bool fits;

	restoring_do(kept, &result, backup, 1, true);
	fits = ledger_is_whole(json_object_get(kept, "ledger")) &&
	       json_dumpb(kept, NULL, 0, 0) < RECORDS_LIMIT / 2;
	json_decref(kept);
	return fits;
}

void restoring_undo(json_t *kept, struct records *records, const json_t *before)
{
	const json_t *step = restoring_last(kept);
	json_t *present = ledger_open(json_object_get(kept, "ledger"), records);
	json_t *ledger = json_deep_copy(before);

	ledger_keep_own(ledger, present, ledger_key(records, (char[ORIGIN_SIZE]){ 0 }), step);
	ledger_close(ledger, records);
	revert_changes(records, json_object_get(step, "changes"),
		       json_integer_value(json_object_get(step, "clears")) != records->clears);
	balance(records);
	records->undos++;
	json_array_remove(json_list(kept, "undo"), 0);
	json_object_set_new(kept, "ledger", ledger);
	json_decref(present);
}
