/* Records that load are saved as a file that loads the same. */
#include <assert.h>
#include <string.h>

#include "records/records.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct records first, second = { 0 };
	json_t *root = json_loadb((const char *)data, size, JSON_REJECT_DUPLICATES, NULL);
	json_t *saved = json_object();

	if (records_from_json(root, &first) == RECORDS_READY) {
		records_merge(&second, &first);
		records_to_json(saved, &second);
		if (records_from_json(saved, &second) != RECORDS_READY)
			abort();
		assert(memcmp(&first, &second, sizeof(first)) == 0);
	}
	json_decref(saved);
	json_decref(root);
	return 0;
}
