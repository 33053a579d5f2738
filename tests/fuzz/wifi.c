/* A simon-wifi.txt that is accepted adds no section to the profile beyond those that it may. */
#include <assert.h>
#include <stdlib.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "tools/wifi/profile.h"

static void check_sections(char *text)
{
	static const char allowed[] = "[connection] [wifi] [wifi-security] [ipv4] [ipv6] [802-1x]";

	for (const char *line; (line = strsep(&text, "\r\n"));) {
		line += strspn(line, " \t\f\v");
		assert(*line != '[' || strstr(allowed, line));
	}
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct diagnostics diagnostics = { .file = "fuzz" };
	struct profile profile;

	if (profile_parse(&profile, (const char *)data, size, &diagnostics))
		check_sections(profile.text);
	else
		assert(diagnostics.first[0]);
	free(profile.text);
	return 0;
}
