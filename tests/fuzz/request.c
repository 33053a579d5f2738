/* A line is a request with a value in range, or gets a refusal that is valid JSON. */
#include <assert.h>

#include "daemon/control/server.h"
#include "tests/fuzz/fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct request request;
	json_t *refusal;

	if (request_parse(&request, (const char *)data, size)) {
		assert(request.value >= 0 && request.value <= 9999);
		assert(request.event != EVENT_VOLUME || request.value <= 100);
		assert(request.command->argument != ARGUMENT_PAD || request.value < MAX_PADS);
		assert(request.event != EVENT_SELECT || request.value < catalog_count);
		return 0;
	}
	refusal = make_refusal("usage", request.problem);
	assert(refusal && request.problem[0]);
	json_decref(refusal);
	return 0;
}
