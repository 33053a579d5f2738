#include "daemon/storage/records.h"
#include "core/catalog.h"
#include "core/names.h"

/* Far more than a cabinet will count, and far less than would overflow. */
#define PLENTY (INT64_C(1) << 53)

/* An int64_t in a struct. A field with no name ends a table. */
struct field {
	const char *name;
	size_t offset;
	int64_t most;
	enum {
		COUNTER,
		MAXIMUM,
		SETTING
	} kind;
};

static const struct field record_fields[] = {
	{ "coins", offsetof(struct records, coins), PLENTY },
	{ "socket_coins", offsetof(struct records, socket_coins), PLENTY },
	{ "lifetime_coins", offsetof(struct records, lifetime_coins), PLENTY },
	{ "credits", offsetof(struct records, credits), PLENTY },
	{ "volume", offsetof(struct records, volume), 100, SETTING },
	{ "config_volume", offsetof(struct records, config_volume), 100, SETTING },
	{ 0 },
};

static const struct field game_fields[] = {
	{ "plays", offsetof(struct score, plays), PLENTY },
	{ "wins", offsetof(struct score, wins), PLENTY },
	{ "best", offsetof(struct score, best), PLENTY, MAXIMUM },
	{ "points", offsetof(struct score, points), PLENTY },
	{ 0 },
};

static const struct field button_fields[] = {
	{ "presses", offsetof(struct contact_counts, presses), PLENTY },
	{ "glitches", offsetof(struct contact_counts, glitches), PLENTY },
	{ "worst_bounce_us", offsetof(struct contact_counts, worst_bounce), PLENTY, MAXIMUM },
	{ 0 },
};

static void put(json_t *object, const struct field *field, const void *from)
{
	for (; field->name; field++) {
		const int64_t *number = (const void *)((const char *)from + field->offset);

		json_object_set_new(object, field->name, json_integer(MIN(*number, field->most)));
	}
}

/* A counter that is absent did not exist yet, and stays at 0. */
static bool take(const json_t *object, const struct field *field, void *to)
{
	for (; field->name; field++) {
		const json_t *value = json_object_get(object, field->name);
		int64_t *number = (void *)((char *)to + field->offset);

		*number = json_integer_value(value);
		if ((value && !json_is_integer(value)) || *number < 0 || *number > field->most)
			return false;
	}
	return true;
}

/* An entry that is absent is one that was never used, or did not exist yet. */
static bool take_entry(const json_t *table, const char *name, const struct field *fields, void *to)
{
	const json_t *entry = json_object_get(table, name);

	return json_is_object(table) &&
	       (!entry || (json_is_object(entry) && take(entry, fields, to)));
}

/* The object under that key, which is added if need be. */
static json_t *child(json_t *parent, const char *key)
{
	if (!json_object_get(parent, key))
		json_object_set_new(parent, key, json_object());
	return json_object_get(parent, key);
}

void records_to_json(json_t *root, const struct stored_records *stored, uint32_t listed)
{
	const struct records *records = &stored->records;
	json_t *buttons;

	json_object_set_new(root, "version", json_integer(RECORDS_VERSION));
	for (int id = 0; id < catalog_count; id++)
		put(child(child(root, "games"), catalog_game(id)->name), game_fields,
		    &records->game[id]);
	put(root, record_fields, records);
	json_object_set_new(root, "latched", json_boolean(records->latched));
	buttons = child(root, "buttons");
	for (int button = 0; button < BUTTON_COUNT; button++) {
		const struct contact_counts *counts = &stored->button[button];
		const char *name = button_name(button);

		if (counts->presses || counts->glitches || (listed & BIT(button)) ||
		    json_object_get(buttons, name))
			put(child(buttons, name), button_fields, counts);
	}
}

static bool take_all(const json_t *root, struct stored_records *stored)
{
	const json_t *latched = json_object_get(root, "latched");
	bool whole = json_is_boolean(latched) && take(root, record_fields, &stored->records);

	stored->records.latched = latched == json_true();
	for (int id = 0; id < catalog_count; id++)
		whole &= take_entry(json_object_get(root, "games"), catalog_game(id)->name,
				    game_fields, &stored->records.game[id]);
	for (int button = 0; button < BUTTON_COUNT; button++)
		whole &= take_entry(json_object_get(root, "buttons"), button_name(button),
				    button_fields, &stored->button[button]);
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

static void merge(const struct field *field, void *ours, const void *found, const void *base)
{
	for (; field->name; field++) {
		int64_t *number = (void *)((char *)ours + field->offset);
		int64_t theirs = *(const int64_t *)((const char *)found + field->offset);
		int64_t change = *number - *(const int64_t *)((const char *)base + field->offset);

		if (field->kind == COUNTER)
			*number = MAX(theirs + change, 0);
		else if (field->kind == MAXIMUM)
			*number = change ? MAX(*number, theirs) : theirs;
	}
}

void records_merge(struct stored_records *stored, const struct stored_records *found,
		   const struct stored_records *base)
{
	struct records *ours = &stored->records;

	merge(record_fields, ours, &found->records, &base->records);
	for (int id = 0; id < MAX_GAMES; id++)
		merge(game_fields, &ours->game[id], &found->records.game[id],
		      &base->records.game[id]);
	for (int i = 0; i < BUTTON_COUNT; i++)
		merge(button_fields, &stored->button[i], &found->button[i], &base->button[i]);
	if (ours->latched == base->records.latched)
		ours->latched = found->records.latched;
	/* Unless the operator has just chosen one */
	if (ours->volume == base->records.volume || ours->volume == ours->config_volume) {
		ours->volume = found->records.volume;
		ours->config_volume = found->records.config_volume;
	}
}
