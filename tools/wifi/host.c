#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/must.h"
#include "config/network.h"
#include "tools/wifi/host.h"
#include "tools/wifi/profile.h"

#define WIFI_FILE WIFI_FOLDER "/" WIFI_NAME
#define HOTSPOT_MASK "255.255.255.0"
#define ANSWER_SECONDS 3

const char *host_wifi_file(void)
{
	/* Windows hides file name extensions, so users add a second one by mistake. */
	return access(WIFI_FILE, F_OK) == 0 ? WIFI_FILE : WIFI_FILE ".txt";
}

void host_report(const char *file, json_t *note)
{
	json_t *notes = json_pack("[o]", note);
	char *words = note_words(note);

	if (must(notes_write(NOTES_DIR, file, notes), NOTES_DIR))
		warnx("%s: %s", file, words);
	free(words);
	json_decref(notes);
}

bool host_console_in_use(void)
{
	FILE *connections = fopen("/proc/net/tcp", "re");
	char line[256], local[32];
	bool found = false;

	snprintf(local, sizeof(local), ": %08X:", inet_addr(HOTSPOT_ADDRESS));
	/* A socket that only listens has 0 as its remote port. */
	while (connections && fgets(line, sizeof(line), connections))
		found |= strstr(line, local) && !strstr(line, ":0000 ");
	if (connections)
		fclose(connections);
	return found;
}

bool host_cable_overlaps(void)
{
	FILE *routes = fopen("/proc/net/route", "re");
	char line[256], device[32], network[16], mask[16];
	bool found = false;

	/* The addresses are hexadecimal, in network byte order. The default route has no mask. */
	while (routes && fgets(line, sizeof(line), routes)) {
		uint32_t bits;

		if (sscanf(line, "%31s %15s %*s %*s %*s %*s %*s %15s", device, network, mask) !=
			    3 ||
		    strncmp(device, "wlan", 4) == 0)
			continue;
		bits = (uint32_t)strtoul(mask, NULL, 16) & inet_addr(HOTSPOT_MASK);
		found |=
			bits && !((strtoul(network, NULL, 16) ^ inet_addr(HOTSPOT_ADDRESS)) & bits);
	}
	if (routes)
		fclose(routes);
	return found;
}

void host_await_answer(void)
{
	sleep(ANSWER_SECONDS);
}
