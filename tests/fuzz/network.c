/* As an MQTT payload, anything is one request or is refused. As a path or a header, it is no key.
 */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "tools/client/link.h"
#include "tools/mqtt/payload.h"
#include "tools/web/access.h"
#include "tools/web/route.h"

#define SECRET "a/secret"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	static struct link down;
	char *text = strndup((const char *)data, size);
	struct route route = route_find("GET", text);
	json_t *command = payload_command((const char *)data, size);
	json_t *reply =
		link_command(&down, json_string_value(command), json_string_length(command));

	assert(*text_of(reply, "message"));
	if (route.secret && access_secret_matches(SECRET, route.secret, route.secret_length))
		assert(strncmp(text, "/link/" SECRET "/", strlen("/link/" SECRET "/")) == 0);
	if (access_local_host(text) && *text != '[')
		assert(size < 4 || !strstr(text, ".com") || strstr(text, ".com")[4]);
	access_same_origin(text, text + strlen(text) / 2);
	json_decref(reply);
	json_decref(command);
	free(text);
	return 0;
}
