#include "daemon/storage/fields.h"

json_t *json_child(json_t *parent, const char *key)
{
	if (!json_object_get(parent, key))
		json_object_set_new(parent, key, json_object());
	return json_object_get(parent, key);
}

/* Returns the object that holds the field, or NULL if its item has no entry. */
static json_t *entry_of(const json_t *root, const struct field_place *place)
{
	const struct field_group *group = place->group;

	if (!group->name)
		return (json_t *)root;
	return json_object_get(json_object_get(root, group->name), group->item_name(place->item));
}

void fields_to_json(json_t *root, const struct field_group *layout, const void *from,
		    unsigned left_out)
{
	FOR_EACH_FIELD(place, layout) {
		json_t *items = place.group->name ? json_child(root, place.group->name) : NULL;

		if (items && FIELD_IN(from, place))
			json_child(items, place.group->item_name(place.item));
	}
	FOR_EACH_FIELD(place, layout) {
		const struct field *field = place.field;
		int64_t value = MIN(FIELD_IN(from, place), field_most(field));
		json_t *entry = entry_of(root, &place);

		if (entry && !(field->flags & left_out))
			json_object_set_new(entry, field->name,
					    field->flags & FIELD_BOOLEAN ? json_boolean(value)
									 : json_integer(value));
	}
}

static bool read_field(const struct field *field, const json_t *value, int64_t *number)
{
	*number = value == json_true() ? 1 : json_integer_value(value);
	if (!value)
		return !(field->flags & FIELD_REQUIRED);
	if (field->flags & FIELD_BOOLEAN)
		return json_is_boolean(value);
	return json_is_integer(value) && *number >= 0 && *number <= field_most(field);
}

bool fields_from_json(const json_t *root, const struct field_group *layout, void *to)
{
	FOR_EACH_FIELD(place, layout) {
		const char *group = place.group->name;
		const json_t *entry = entry_of(root, &place);

		if ((group && !json_is_object(json_object_get(root, group))) ||
		    (entry && !json_is_object(entry)) ||
		    !read_field(place.field, json_object_get(entry, place.field->name),
				&FIELD_IN(to, place)))
			return false;
	}
	return true;
}
