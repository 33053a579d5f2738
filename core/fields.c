#include "core/fields.h"

bool field_next(struct field_place *place)
{
	if (place->field && ++place->index < place->field->length) {
		place->offset += sizeof(int64_t);
		return true;
	}
	place->index = 0;
	place->field = place->field ? place->field + 1 : place->group->fields;
	if (!place->field->name) {
		if (++place->item == place->group->items) {
			place->group++;
			place->item = 0;
		}
		place->field = place->group->fields;
	}
	if (place->field)
		place->offset = place->group->offset +
				(size_t)place->item * place->group->item_size +
				place->field->offset;
	return place->field;
}

static int64_t merged(const struct field *field, int64_t ours, int64_t stored, unsigned given)
{
	switch (field->kind) {
	case FIELD_COUNT:
	case FIELD_BALANCE:
		return MIN(ours + stored, field_most(field));
	case FIELD_MAXIMUM:
		return MAX(ours, stored);
	case FIELD_SET:
		return ours | stored;
	case FIELD_OVERRIDE:
		return given & field->override ? ours : stored;
	case FIELD_LABEL:
		break;
	}
	return stored;
}

void fields_merge(const struct field_group *layout, void *ours, const void *stored, unsigned given)
{
	FOR_EACH_FIELD(place, layout)
		FIELD_IN(ours, place) =
			merged(place.field, FIELD_IN(ours, place), FIELD_IN(stored, place), given);
}
