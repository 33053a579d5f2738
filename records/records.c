#include "records/records.h"
#include "common/sparse.h"
#include "core/catalog.h"
#include "records/fields.h"
#include "records/ledger.h"
#include "records/scoreboards.h"
#include "records/stats.h"

void records_to_json(json_t *root, const struct records *records)
{
	json_object_set_new(root, "version", json_integer(RECORDS_VERSION));
	for (int id = 0; id < catalog_count; id++)
		json_child(json_child(root, "games"), catalog_game(id)->name);
	fields_to_json(root, counts_layout, &records->counts, 0);
	fields_to_json(root, records_layout, records, 0);
	fields_to_json(json_child(root, "cleared"), counts_layout, &records->cleared, 0);
	json_object_set_new(root, "scoreboards", scoreboards_to_json(&records->scoreboards, false));
	json_object_set_new(root, "scoreboards_brought",
			    scoreboards_to_json(&records->scoreboards, true));
}

enum records_state records_from_json(const json_t *root, struct records *records)
{
	json_int_t version = json_integer_value(json_object_get(root, "version"));
	bool whole;

	sparse_clear(records, sizeof(*records));
	if (version > RECORDS_VERSION)
		return RECORDS_TOO_NEW;
	whole = version >= 1 && fields_from_json(root, records_layout, records) &&
		counts_from_json(root, &records->counts) &&
		counts_from_json(json_object_get(root, "cleared"), &records->cleared) &&
		scoreboards_add_json(&records->scoreboards, json_object_get(root, "scoreboards"),
				     false) &&
		scoreboards_add_json(&records->scoreboards,
				     json_object_get(root, "scoreboards_brought"), true) &&
		ledger_is_whole(json_object_get(root, "ledger")) &&
		(version > 1 || stats_read_version_1(root, records));
	return whole ? RECORDS_READY : RECORDS_UNREADABLE;
}
