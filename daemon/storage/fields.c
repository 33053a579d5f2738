#include "daemon/storage/fields.h"

const struct field score_fields[] = {
	{ "plays", offsetof(struct score, plays), COUNTER_MAX },
	{ "wins", offsetof(struct score, wins), COUNTER_MAX },
	{ "best", offsetof(struct score, best), COUNTER_MAX, FIELD_MAXIMUM },
	{ "points", offsetof(struct score, points), COUNTER_MAX },
	{ 0 },
};

static int64_t *number_in(const void *object, const struct field *field)
{
	return (void *)((char *)object + field->offset);
}

void fields_put(json_t *object, const struct field *fields, const void *from)
{
	for (const struct field *field = fields; field->name; field++)
		json_object_set_new(object, field->name,
				    json_integer(MIN(*number_in(from, field), field->most)));
}

bool fields_take(const json_t *object, const struct field *fields, void *to)
{
	for (const struct field *field = fields; field->name; field++) {
		const json_t *value = json_object_get(object, field->name);
		int64_t number = json_integer_value(value);

		if ((value && !json_is_integer(value)) || number < 0 || number > field->most)
			return false;
		*number_in(to, field) = number;
	}
	return true;
}

bool fields_take_entry(const json_t *table, const char *name, const struct field *fields, void *to)
{
	const json_t *entry = json_object_get(table, name);

	return json_is_object(table) &&
	       (!entry || (json_is_object(entry) && fields_take(entry, fields, to)));
}

void fields_merge(const struct field *fields, void *ours, const void *found, const void *base)
{
	for (const struct field *field = fields; field->name; field++) {
		int64_t *number = number_in(ours, field), theirs = *number_in(found, field);
		int64_t change = *number - *number_in(base, field);

		if (field->kind == FIELD_COUNTER)
			*number = MIN(MAX(theirs + change, 0), field->most);
		else if (field->kind == FIELD_MAXIMUM)
			*number = change ? MAX(*number, theirs) : theirs;
		else if (!change)
			*number = theirs;
	}
}

json_t *json_child(json_t *parent, const char *key)
{
	if (!json_object_get(parent, key))
		json_object_set_new(parent, key, json_object());
	return json_object_get(parent, key);
}
