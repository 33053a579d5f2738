#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

#include "common/file.h"
#include "common/text.h"
#include "tools/wifi/join.h"

#define PROFILE_FOLDER "/run/NetworkManager/system-connections"
#define DHCP_UNIT "simon-hotspot-dhcp.service"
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
__attribute__((format(printf, 2, 3))) static bool run(char output[OUTPUT_SIZE], const char *format,
						      ...)
{
	char command[512];
	va_list arguments;
	FILE *pipe;

	va_start(arguments, format);
	vsnprintf(command, sizeof(command), format, arguments);
	va_end(arguments);
	/* NOLINTNEXTLINE(cert-env33-c): each command is made of constants */
	pipe = popen(command, "re");
	*output = '\0';
	if (!pipe)
		return false;
	if (fgets(output, OUTPUT_SIZE, pipe))
		output[strcspn(output, "\n")] = '\0';
	while (getc(pipe) != EOF)
		continue;
	return pclose(pipe) == 0;
}

bool join_is_active(const char *id)
{
	char state[OUTPUT_SIZE];

	return run(state, "LC_ALL=C nmcli -g GENERAL.STATE connection show id %s 2>&1", id) &&
	       strcmp(state, "activated") == 0;
}

void join_leave(const char *id)
{
	run((char[OUTPUT_SIZE]){ 0 }, "nmcli connection down id %s 2>&1", id);
}

/* Returns whether the profile has become active. If not, `output` is the reason. */
static bool activate(const struct profile *profile, char output[OUTPUT_SIZE])
{
	char path[128];
	/* NetworkManager refuses a profile that other users can read. */
	mode_t mask = umask(077);
	int written;

	snprintf(path, sizeof(path), PROFILE_FOLDER "/%s.nmconnection", profile->id);
	written = file_update(AT_FDCWD, path, profile->text);
	umask(mask);
	if (written < 0) {
		snprintf(output, OUTPUT_SIZE, "%s: %s", path, strerror(errno));
		return false;
	}
	/* Raspberry Pi OS blocks the radio both in the kernel and in NetworkManager. */
	run(output, "rfkill unblock wifi; nmcli radio wifi on");
	/* nmcli warns of a missing password before it gives the error, so keep only the error. */
	run(output,
	    "export LC_ALL=C; { nmcli connection load %s && nmcli connection up id %s; } 2>&1 | "
	    "grep -E '^(Error|Could not)'",
	    path, profile->id);
	return join_is_active(profile->id);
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

	if (activate(profile, output))
		return true;
	explain(profile, output, problem);
	return false;
}

bool join_open_hotspot(const struct profile *profile, char problem[JOIN_PROBLEM_SIZE])
{
	char output[OUTPUT_SIZE];

	if (activate(profile, output) && run(output, "systemctl start " DHCP_UNIT " 2>&1"))
		return true;
	if (strstr(output, "No suitable device"))
		explain(profile, output, problem);
	else
		snprintf(problem, JOIN_PROBLEM_SIZE, "the system says \"%s\"; switch off and on",
			 text_sanitize(output));
	join_close_hotspot();
	return false;
}

void join_close_hotspot(void)
{
	run((char[OUTPUT_SIZE]){ 0 }, "systemctl stop " DHCP_UNIT " 2>&1");
	join_leave(HOTSPOT_ID);
}
