#include <errno.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>

#include "common/file.h"
#include "common/must.h"
#include "tools/wifi/join.h"

#define PROFILE_FOLDER "/run/NetworkManager/system-connections"
#define DHCP_UNIT "simon-hotspot-dhcp.service"
#define OUTPUT_SIZE 256

#define SUPPLICANT "fi.w1.wpa_supplicant1"

/* The values of NetworkManager's NMDeviceState and NMDeviceStateReason that matter here. */
enum {
	STATE_FAILED = 120,
	REASON_NO_DEVICE = -1, /* no device changed its state at all */
	REASON_NONE = 0,
	REASON_NO_ADDRESS = 5,
	REASON_NO_SECRETS = 7,
	REASON_NOT_FOUND = 53,
};

static const struct {
	int reason;
	const char *cause, *cause_if_open;
} failures[] = {
	{ REASON_NO_SECRETS, "wrong password", "no password" },
	{ REASON_NOT_FOUND, "no network", "no open network" },
	{ REASON_NO_ADDRESS, "no address", "no address" },
	{ REASON_NO_DEVICE, "no radio", "no radio" },
};

struct attempt {
	int reason;
	char output[OUTPUT_SIZE]; /* nmcli's last line, which is shown for any other reason */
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

/* Raspberry Pi OS blocks the radio both in the kernel and in NetworkManager. */
static void switch_on(void)
{
	run((char[OUTPUT_SIZE]){ 0 }, "rfkill unblock wifi; nmcli radio wifi on");
}

/* nmcli has one exit status for every failure, so the reason is taken from the bus's signals. */
static void bring_up(const char *id, struct attempt *attempt)
{
	char *command =
		must_format("busctl monitor --json=short --match=\"member='StateChanged',"
			    "interface='org.freedesktop.NetworkManager.Device'\" 2>/dev/null & "
			    "nmcli connection up id %s 2>&1 | grep -v '^Hint'; sleep 0.5; kill $!",
			    id);
	/* NOLINTNEXTLINE(cert-env33-c): the command is made of constants */
	FILE *pipe = popen(command, "re");
	char line[1024];

	attempt->reason = REASON_NO_DEVICE;
	while (pipe && fgets(line, sizeof(line), pipe)) {
		json_t *signal = json_loads(line, 0, NULL);
		int state, before, reason;

		if (json_unpack(signal, "{s{s[iii]}}", "payload", "data", &state, &before,
				&reason) < 0)
			snprintf(attempt->output, OUTPUT_SIZE, "%.*s", (int)strcspn(line, "\n"),
				 line);
		else if (state == STATE_FAILED || attempt->reason == REASON_NO_DEVICE)
			attempt->reason = state == STATE_FAILED ? reason : REASON_NONE;
		json_decref(signal);
	}
	if (pipe)
		pclose(pipe);
	free(command);
}

/* Returns whether the profile has become active. `more` is added to its text. */
static bool activate(const struct profile *profile, const char *more, struct attempt *attempt)
{
	char path[128], *text = must_format("%s%s", profile->text, more);
	/* NetworkManager refuses a profile that other users can read. */
	mode_t mask = umask(077);
	int written;

	snprintf(path, sizeof(path), PROFILE_FOLDER "/%s.nmconnection", profile->id);
	written = file_update(AT_FDCWD, path, text);
	if (written < 0)
		snprintf(attempt->output, OUTPUT_SIZE, "%s: %s", path, strerror(errno));
	umask(mask);
	free(text);
	switch_on();
	if (written < 0 || !run(attempt->output, "nmcli connection load %s 2>&1", path))
		return false;
	bring_up(profile->id, attempt);
	return join_is_active(profile->id);
}

json_t *join_network(const struct profile *profile, bool knows_country)
{
	struct attempt attempt = { 0 };

	if (activate(profile, knows_country ? "" : "[wifi]\nband=bg\n", &attempt))
		return NULL;
	for (int i = 0; i < LENGTH(failures); i++) {
		if (attempt.reason == failures[i].reason)
			return note_make(profile->open ? failures[i].cause_if_open
						       : failures[i].cause,
					 NULL, NULL);
	}
	return note_make("network error", NULL, attempt.output);
}

json_t *join_open_hotspot(const struct profile *profile)
{
	struct attempt attempt = { 0 };

	if (activate(profile, "", &attempt) &&
	    run(attempt.output, "systemctl start " DHCP_UNIT " 2>&1"))
		return NULL;
	join_close_hotspot();
	return attempt.reason == REASON_NO_DEVICE ? note_make("no radio", NULL, NULL)
						  : note_make("system error", NULL, attempt.output);
}

void join_close_hotspot(void)
{
	run((char[OUTPUT_SIZE]){ 0 }, "systemctl stop " DHCP_UNIT " 2>&1");
	join_leave(HOTSPOT_ID);
}

/* wpa_supplicant passes the country to the kernel, so this program needs no capability for it. */
bool join_set_country(const char *country)
{
	switch_on();
	return run((char[OUTPUT_SIZE]){ 0 },
		   "exec 2>&1; radio=$(busctl call " SUPPLICANT
		   " /fi/w1/wpa_supplicant1 " SUPPLICANT
		   " GetInterface s wlan0 | cut -d'\"' -f2) && busctl set-property " SUPPLICANT
		   " \"$radio\" " SUPPLICANT ".Interface Country s %.2s",
		   country);
}

void join_find_address(char address[16])
{
	char output[OUTPUT_SIZE];

	run(output, "nmcli -g IP4.ADDRESS device show | grep -E '^[0-9]' | grep -v '^127[.]'");
	snprintf(address, 16, "%.*s", (int)MIN(strcspn(output, "/"), 15), output);
}
