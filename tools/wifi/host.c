#include <arpa/inet.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/file.h"
#include "common/must.h"
#include "config/network.h"
#include "tools/wifi/host.h"
#include "tools/wifi/profile.h"

#define WIFI_FILE WIFI_FOLDER "/" WIFI_NAME
#define HOTSPOT_MASK "255.255.255.0"
#define ANSWER_SECONDS 3
#define ZONES "/usr/share/zoneinfo/"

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

/* Browsers still give old names, such as Asia/Calcutta, which are links to the present ones. */
static bool is_link_to(const char *zone, const char *listed)
{
	char path[PATH_MAX], target[PATH_MAX];

	snprintf(path, sizeof(path), ZONES "%s", zone);
	return realpath(path, target) &&
	       strcmp(target + MIN(strlen(target), strlen(ZONES)), listed) == 0;
}

void host_find_country(const char *zone, char country[3])
{
	FILE *table = fopen(ZONES "zone.tab", "re");
	char line[256], code[3], name[64];

	*country = '\0';
	while (table && fgets(line, sizeof(line), table)) {
		if (sscanf(line, "%2[A-Z] %*s %63s", code, name) != 2)
			continue;
		/* A zone with a row of its own, such as Europe/Oslo, may be a link to another
		 * country's. */
		if (strcmp(zone, name) == 0 || (!*country && is_link_to(zone, name)))
			strcpy(country, code);
	}
	if (table)
		fclose(table);
}

bool host_has_own_country(void)
{
	char *text = file_read(AT_FDCWD, "/proc/cmdline", FILE_LIMIT, &(size_t){ 0 });
	bool found = text && strstr(text, "cfg80211.ieee80211_regdom=");

	free(text);
	return found;
}
