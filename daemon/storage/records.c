#include "daemon/storage/records.h"
#include "core/catalog.h"
#include "core/names.h"
#include "daemon/storage/fields.h"

static const struct field record_fields[] = {
	{ "coins", offsetof(struct records, coins), COUNTER_MAX },
	{ "socket_coins", offsetof(struct records, socket_coins), COUNTER_MAX },
	{ "lifetime_coins", offsetof(struct records, lifetime_coins), COUNTER_MAX },
	{ "credits", offsetof(struct records, credits), COUNTER_MAX },
	{ "credits_added", offsetof(struct records, credits_added), COUNTER_MAX },
	{ "credits_removed", offsetof(struct records, credits_removed), COUNTER_MAX },
	{ "tickets_earned", offsetof(struct records, tickets_earned), COUNTER_MAX },
	{ "tickets_added", offsetof(struct records, tickets_added), COUNTER_MAX },
	{ "tickets_paid", offsetof(struct records, tickets_paid), COUNTER_MAX },
	{ "tickets_removed", offsetof(struct records, tickets_removed), COUNTER_MAX },
	{ "tickets_owed", offsetof(struct records, tickets_owed), COUNTER_MAX },
	{ "hints", offsetof(struct records, hints), COUNTER_MAX },
	{ "clears", offsetof(struct records, clears), COUNTER_MAX },
	{ "volume", offsetof(struct records, volume), 100, FIELD_SETTING },
	{ "config_volume", offsetof(struct records, config_volume), 100, FIELD_SETTING },
	{ "won", offsetof(struct records, won), 1, FIELD_SETTING },
	{ "slept_at", offsetof(struct records, slept_at), INT32_MAX, FIELD_SETTING },
	{ "woken_at", offsetof(struct records, woken_at), INT32_MAX, FIELD_SETTING },
	{ "arming", offsetof(struct records, arming), ARMING_DISABLED, FIELD_SETTING },
	{ "armed_closed", offsetof(struct records, armed_closed), 1, FIELD_SETTING },
	{ 0 },
};

static const struct field button_fields[] = {
	{ "presses", offsetof(struct contact_counts, presses), COUNTER_MAX },
	{ "glitches", offsetof(struct contact_counts, glitches), COUNTER_MAX },
	{ "worst_bounce_us", offsetof(struct contact_counts, worst_bounce), COUNTER_MAX,
	  FIELD_MAXIMUM },
	{ 0 },
};

/* Of a pad, beside its counts as a button */
static const struct field pad_fields[] = { { "unanswered", 0, DEAD_PAD_GAMES, FIELD_SETTING },
					   { 0 } };

void records_to_json(json_t *root, const struct stored_records *stored, uint32_t listed)
{
	const struct records *records = &stored->records;
	json_t *buttons;

	json_object_set_new(root, "version", json_integer(RECORDS_VERSION));
	for (int id = 0; id < catalog_count; id++)
		fields_put(json_child(json_child(root, "games"), catalog_game(id)->name),
			   score_fields, &records->game[id]);
	fields_put(root, record_fields, records);
	json_object_set_new(root, "latched", json_boolean(records->latched));
	buttons = json_child(root, "buttons");
	for (int button = 0; button < BUTTON_COUNT; button++) {
		const struct contact_counts *counts = &stored->button[button];
		const char *name = button_name(button);
		const int64_t *unanswered = button < MAX_PADS ? &records->unanswered[button] : NULL;

		if (!counts->presses && !counts->glitches && !(unanswered && *unanswered) &&
		    !(listed & BIT(button)) && !json_object_get(buttons, name))
			continue;
		fields_put(json_child(buttons, name), button_fields, counts);
		if (unanswered)
			fields_put(json_child(buttons, name), pad_fields, unanswered);
	}
}

static bool take_all(const json_t *root, struct stored_records *stored)
{
	const json_t *latched = json_object_get(root, "latched");
	bool whole = json_is_boolean(latched) && fields_take(root, record_fields, &stored->records);

	stored->records.latched = latched == json_true();
	for (int id = 0; id < catalog_count; id++)
		whole &= fields_take_entry(json_object_get(root, "games"), catalog_game(id)->name,
					   score_fields, &stored->records.game[id]);
	for (int button = 0; button < BUTTON_COUNT; button++)
		whole &= fields_take_entry(json_object_get(root, "buttons"), button_name(button),
					   button_fields, &stored->button[button]);
	for (int pad = 0; pad < MAX_PADS; pad++)
		whole &= fields_take_entry(json_object_get(root, "buttons"), button_name(pad),
					   pad_fields, &stored->records.unanswered[pad]);
	return whole;
}

enum records_state records_from_json(const json_t *root, struct stored_records *stored)
{
	json_int_t version = json_integer_value(json_object_get(root, "version"));
	struct stored_records found = { 0 };

	if (version > RECORDS_VERSION)
		return RECORDS_NEWER;
	if (version < 1 || !take_all(root, &found))
		return RECORDS_DAMAGED;
	*stored = found;
	return RECORDS_WHOLE;
}

void records_merge(struct stored_records *stored, const struct stored_records *found,
		   const struct stored_records *base)
{
	struct records *ours = &stored->records;
	int64_t volume = ours->volume, config_volume = ours->config_volume;
	bool chosen = volume != base->records.volume && volume != config_volume;

	fields_merge(record_fields, ours, &found->records, &base->records);
	for (int id = 0; id < MAX_GAMES; id++)
		fields_merge(score_fields, &ours->game[id], &found->records.game[id],
			     &base->records.game[id]);
	for (int i = 0; i < BUTTON_COUNT; i++)
		fields_merge(button_fields, &stored->button[i], &found->button[i],
			     &base->button[i]);
	for (int pad = 0; pad < MAX_PADS; pad++)
		fields_merge(pad_fields, &ours->unanswered[pad], &found->records.unanswered[pad],
			     &base->records.unanswered[pad]);
	if (ours->latched == base->records.latched)
		ours->latched = found->records.latched;
	/* A volume that the operator has just chosen stands. */
	ours->volume = chosen ? volume : found->records.volume;
	ours->config_volume = chosen ? config_volume : found->records.config_volume;
}
