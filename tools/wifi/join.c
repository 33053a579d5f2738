#include <errno.h>
#include <string.h>

#include "daemon/storage/file.h"
#include "daemon/text.h"
#include "tools/wifi/join.h"

#define PROFILE_PATH "/run/NetworkManager/system-connections/" PROFILE_ID ".nmconnection"
#define OUTPUT_SIZE 256

#define CHECK_NAME                                                                                 \
	"check the name with its capital letters, that the router is on and near, and the "        \
	"country in cmdline.txt"

/* nmcli has one exit status for all of these, so they are told apart by its words. */
static const struct {
	const char *words, *problem, *problem_if_open;
} failures[] = {
	{ "Secrets were required",
	  "the network did not accept the password; check it, and that the router is near",
	  "the network wants a password; write it after password =" },
	{ "could not be found", "no network with that name and a password was found; " CHECK_NAME,
	  "no open network with that name was found; add its password if it has one, "
	  "and " CHECK_NAME },
	{ "IP configuration",
	  "the network gave the cabinet no address; ask whoever runs it to allow the cabinet" },
	{ "No suitable device", "no Wi-Fi radio is ready; if this Pi has none, use a cable" },
};

/* Runs a shell command, and returns whether it succeeded. `output` gets its first line. */
static bool run(const char *command, char output[OUTPUT_SIZE])
{
	/* NOLINTNEXTLINE(cert-env33-c): each command is a constant */
	FILE *pipe = popen(command, "re");

	*output = '\0';
	if (!pipe)
		return false;
	if (fgets(output, OUTPUT_SIZE, pipe))
		output[strcspn(output, "\n")] = '\0';
	while (getc(pipe) != EOF)
		continue;
	return pclose(pipe) == 0;
}

bool join_is_connected(void)
{
	char state[OUTPUT_SIZE];

	return run("LC_ALL=C nmcli -g GENERAL.STATE connection show id " PROFILE_ID, state) &&
	       strcmp(state, "activated") == 0;
}

static void explain(const struct profile *profile, char *output, char problem[JOIN_PROBLEM_SIZE])
{
	snprintf(problem, JOIN_PROBLEM_SIZE,
		 "NetworkManager says \"%s\"; check simon-wifi.txt and the router",
		 text_sanitize(output));
	for (int i = 0; i < LENGTH(failures); i++) {
		bool as_open = profile->open && failures[i].problem_if_open;

		if (strstr(output, failures[i].words))
			snprintf(problem, JOIN_PROBLEM_SIZE, "%s",
				 as_open ? failures[i].problem_if_open : failures[i].problem);
	}
}

bool join_network(const struct profile *profile, char problem[JOIN_PROBLEM_SIZE])
{
	char output[OUTPUT_SIZE];

	if (file_update(AT_FDCWD, PROFILE_PATH, profile->text) < 0) {
		snprintf(problem, JOIN_PROBLEM_SIZE, "cannot write %s: %s; switch off and on",
			 PROFILE_PATH, strerror(errno));
		return false;
	}
	/* Raspberry Pi OS blocks the radio both in the kernel and in NetworkManager. */
	run("rfkill unblock wifi; nmcli radio wifi on", output);
	/* nmcli warns of a missing password before it gives the error, so keep only the error. */
	run("export LC_ALL=C; { nmcli connection load " PROFILE_PATH
	    " && nmcli connection up id " PROFILE_ID "; } 2>&1 | grep -E '^(Error|Could not)'",
	    output);
	if (join_is_connected())
		return true;
	explain(profile, output, problem);
	return false;
}
