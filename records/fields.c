#include "records/fields.h"
#include "common/hash.h"

json_t *json_child(json_t *parent, const char *key)
{
	if (!json_is_object(json_object_get(parent, key)))
		json_object_set_new(parent, key, json_object());
	return json_object_get(parent, key);
}

json_t *json_list(json_t *parent, const char *key)
{
	if (!json_is_array(json_object_get(parent, key)))
		json_object_set_new(parent, key, json_array());
	return json_object_get(parent, key);
}

static int add_to_hash(const char *bytes, size_t size, void *hash)
{
	*(uint64_t *)hash = hash_add(*(uint64_t *)hash, bytes, size);
	return 0;
}

uint64_t hash_json(const json_t *value)
{
	uint64_t hash = HASH_START;

	json_dump_callback(value, add_to_hash, &hash, JSON_COMPACT);
	return hash;
}

/* Returns the object that holds the field, or NULL if its item has no entry. */
static json_t *entry_of(const json_t *root, const struct field_place *place)
{
	const struct field_group *group = place->group;

	if (!group->name)
		return (json_t *)root;
	root = json_object_get(root, group->name);
	return group->item_name ? json_object_get(root, group->item_name(place->item))
				: (json_t *)root;
}

static int without_last_zeros(const int64_t *numbers, int length)
{
	while (length && !numbers[length - 1])
		length--;
	return length;
}

static json_t *list_of(const int64_t *numbers, int length, int64_t most)
{
	json_t *list = json_array();

	length = without_last_zeros(numbers, length);
	for (int i = 0; i < length; i++)
		json_array_append_new(list, json_integer(MIN(numbers[i], most)));
	return list;
}

json_t *counts_to_list(const int64_t *counts, int length)
{
	return list_of(counts, length, COUNTER_MAX);
}

static json_t *value_of(const struct field *field, const int64_t *numbers)
{
	if (field->flags & FIELD_BOOLEAN)
		return json_boolean(*numbers);
	return field->length ? list_of(numbers, field->length, field_most(field))
			     : json_integer(MIN(*numbers, field_most(field)));
}

void fields_to_json(json_t *root, const struct field_group *layout, const void *from,
		    unsigned left_out)
{
	FOR_EACH_FIELD(place, layout) {
		const struct field_group *group = place.group;

		if (group->name && !place.index && !(group->flags & left_out))
			json_child(root, group->name);
		if (group->item_name && FIELD_IN(from, place) && !(place.field->flags & left_out))
			json_child(json_child(root, group->name), group->item_name(place.item));
	}
	FOR_EACH_FIELD(place, layout) {
		json_t *entry = place.index ? NULL : entry_of(root, &place);

		if (entry && !(place.field->flags & left_out))
			json_object_set_new(entry, place.field->name,
					    value_of(place.field, &FIELD_IN(from, place)));
	}
}

/* Numbers are the bulk of a backup, and fprintf() would double its time. */
static void print_number(FILE *out, int64_t number, int64_t most)
{
	char digits[20];
	int count = 0;

	number = MIN(MAX(number, 0), most);
	do {
		digits[count++] = (char)('0' + number % 10);
		number /= 10;
	} while (number);
	while (count)
		putc_unlocked(digits[--count], out);
}

void field_print(FILE *out, const struct field *field, const void *item)
{
	const int64_t *numbers = (const void *)((const char *)item + field->offset);
	int length = without_last_zeros(numbers, field->length);

	putc_unlocked('"', out);
	fputs_unlocked(field->name, out);
	fputs_unlocked(field->length ? "\":[" : "\":", out);
	if (field->flags & FIELD_BOOLEAN)
		fputs_unlocked(*numbers ? "true" : "false", out);
	else if (!field->length)
		print_number(out, *numbers, field_most(field));
	for (int i = 0; i < length; i++) {
		if (i)
			putc_unlocked(',', out);
		print_number(out, numbers[i], field_most(field));
	}
	if (field->length)
		putc_unlocked(']', out);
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
	const json_t *value = NULL;

	FOR_EACH_FIELD(place, layout) {
		const struct field *field = place.field;

		if (!place.index) {
			const struct field_group *group = place.group;
			const json_t *entry = entry_of(root, &place);

			value = json_object_get(entry, field->name);
			if ((group->item_name &&
			     !json_is_object(json_object_get(root, group->name))) ||
			    (entry && !json_is_object(entry)) ||
			    (value && field->length && !json_is_array(value)))
				return false;
		}
		if (!read_field(field,
				field->length ? json_array_get(value, (size_t)place.index) : value,
				&FIELD_IN(to, place)))
			return false;
	}
	return true;
}

json_t *counts_to_json(const struct counts *counts)
{
	json_t *object = json_object();

	fields_to_json(object, counts_layout, counts, 0);
	return object;
}

bool counts_from_json(const json_t *object, struct counts *counts)
{
	*counts = (struct counts){ 0 };
	return !json_object_size(object) || fields_from_json(object, counts_layout, counts);
}
