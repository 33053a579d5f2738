#include <string.h>

#include "daemon/storage/backup.h"
#include "daemon/storage/days.h"
#include "daemon/storage/records.h"

#define FORMAT "simon-backup"

json_t *backup_pack(json_t *records, json_t *days)
{
	return json_pack("{ss si so so}", "format", FORMAT, "version", BACKUP_VERSION, "records",
			 records, "days", days);
}

static bool days_whole(const json_t *days)
{
	const json_t *object;
	size_t i;

	json_array_foreach(days, i, object) {
		if (!day_from_json(object, &(struct day){ 0 }))
			return false;
	}
	return json_is_array(days);
}

const char *backup_problem(const json_t *backup)
{
	const char *format = json_string_value(json_object_get(backup, "format"));
	json_int_t version = json_integer_value(json_object_get(backup, "version"));
	enum records_state state = records_from_json(json_object_get(backup, "records"),
						     &(struct stored_records){ 0 });

	if (!format || strcmp(format, FORMAT) != 0 || version < 1)
		return "it is not a cabinet's backup; use a simon-backup.json";
	if (version > BACKUP_VERSION || state == RECORDS_NEWER)
		return "a newer version made it; upgrade this cabinet first";
	if (state != RECORDS_WHOLE)
		return "its records are damaged; use an unedited copy, or an older one";
	if (!days_whole(json_object_get(backup, "days")))
		return "its daily history is damaged; use an unedited copy, or an older one";
	return NULL;
}
