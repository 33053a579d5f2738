#include "records/records.h"
#include "core/catalog.h"
#include "records/fields.h"

void records_to_json(json_t *root, const struct records *records)
{
	json_object_set_new(root, "version", json_integer(RECORDS_VERSION));
	for (int id = 0; id < catalog_count; id++)
		json_child(json_child(root, "games"), catalog_game(id)->name);
	fields_to_json(root, records_layout, records, 0);
}

enum records_state records_from_json(const json_t *root, struct records *records)
{
	json_int_t version = json_integer_value(json_object_get(root, "version"));

	*records = (struct records){ 0 };
	if (version > RECORDS_VERSION)
		return RECORDS_TOO_NEW;
	return version >= 1 && fields_from_json(root, records_layout, records) ? RECORDS_READY
									       : RECORDS_UNREADABLE;
}
