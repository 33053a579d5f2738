#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

#include "common/file.h"
#include "tools/wifi/join.h"

#define PROFILE_FOLDER "/run/NetworkManager/system-connections"
#define DHCP_UNIT "simon-hotspot-dhcp.service"
#define OUTPUT_SIZE 256

/* nmcli has one exit status for all of these, so they are told apart by its words. */
static const struct {
	const char *words, *cause, *cause_if_open;
} failures[] = {
	{ "Secrets were required", "wrong password", "no password" },
	{ "could not be found", "no network", "no open network" },
	{ "IP configuration", "no address", "no address" },
	{ "No suitable device", "no radio", "no radio" },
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

static json_t *explain(const struct profile *profile, const char *output)
{
	for (int i = 0; i < LENGTH(failures); i++) {
		if (strstr(output, failures[i].words))
			return note_make(profile->open ? failures[i].cause_if_open
						       : failures[i].cause,
					 NULL, NULL);
	}
	return note_make("network error", NULL, output);
}

json_t *join_network(const struct profile *profile)
{
	char output[OUTPUT_SIZE];

	return activate(profile, output) ? NULL : explain(profile, output);
}

json_t *join_open_hotspot(const struct profile *profile)
{
	char output[OUTPUT_SIZE];

	if (activate(profile, output) && run(output, "systemctl start " DHCP_UNIT " 2>&1"))
		return NULL;
	join_close_hotspot();
	return strstr(output, "No suitable device") ? explain(profile, output)
						    : note_make("system error", NULL, output);
}

void join_close_hotspot(void)
{
	run((char[OUTPUT_SIZE]){ 0 }, "systemctl stop " DHCP_UNIT " 2>&1");
	join_leave(HOTSPOT_ID);
}
