#include <arpa/inet.h>
#include <string.h>
#include <unistd.h>

#include "common/must.h"
#include "config/network.h"
#include "tools/wifi/host.h"
#include "tools/wifi/profile.h"

#define WIFI_FILE WIFI_FOLDER "/" WIFI_NAME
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

void host_await_answer(void)
{
	sleep(ANSWER_SECONDS);
}
