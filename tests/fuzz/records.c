/* Records that load are saved as a file that loads the same. */
#include <assert.h>
#include <string.h>

#include "daemon/storage/records.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct stored_records first, second;
	json_t *root = json_loadb((const char *)data, size, JSON_REJECT_DUPLICATES, NULL);

	if (records_from_json(root, &first) == RECORDS_WHOLE) {
		records_merge(memset(&second, 0, sizeof(second)), &first,
			      &(struct stored_records){ 0 });
		records_to_json(root, &second, 0);
		if (records_from_json(root, &second) != RECORDS_WHOLE)
			abort();
		assert(memcmp(&first.records, &second.records, sizeof(first.records)) == 0);
	}
	json_decref(root);
	return 0;
}
