/* Records that load are saved as a file that loads the same. */
#include <assert.h>
#include <string.h>

#include "daemon/storage/records.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct stored_records first, second;
	json_t *root;
	char *text;

	if (records_parse(&first, (const char *)data, size))
		return 0;
	root = json_object();
	records_to_json(root, &first, 0);
	text = json_dumps(root, 0);
	if (records_parse(&second, text, strlen(text)))
		abort();
	assert(memcmp(&first.records, &second.records, sizeof(first.records)) == 0);
	free(text);
	json_decref(root);
	return 0;
}
