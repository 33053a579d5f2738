#include <arpa/inet.h>
#include <stdarg.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/must.h"
#include "config/config.h"
#include "protocol/notes.h"
#include "tools/wifi/join.h"
#include "tools/wifi/radio.h"

#define WIFI_FILE WIFI_FOLDER "/" WIFI_NAME
#define CHECK_INTERVAL SECONDS(30)
#define RETRY_INTERVAL SECONDS(10)
/* The first attempt can fail only because the radio has just been switched on. */
#define ATTEMPTS_BEFORE_HOTSPOT 2
#define UNUSED_LIMIT SECONDS(15 * 60)
/* The console's answer must reach the phone before the radio changes its network. */
#define ANSWER_SECONDS 3

#define WIFI NOTES_DIR "/wifi", "Wi-Fi"
#define HOTSPOT NOTES_DIR "/hotspot", "Hotspot"

/* Leaves one line for the status file and the console, and logs it if it is new. */
__attribute__((format(printf, 3, 4))) static void report(const char *note, const char *label,
							 const char *format, ...)
{
	char result[600], line[sizeof(result) + 16];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(result, sizeof(result), format, arguments);
	va_end(arguments);
	snprintf(line, sizeof(line), "%-*s%s\n", NOTE_LABEL_WIDTH, label, result);
	if (must(file_update(AT_FDCWD, note, line), NOTES_DIR))
		warnx("%s: %s", label, result);
}

/* Returns whether a phone has a connection to the console, or had one in the last minute. */
static bool console_in_use(void)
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

static void rest(struct radio *radio)
{
	if (radio->state == RADIO_HOTSPOT)
		join_close_hotspot();
	else if (radio->state == RADIO_VENUE)
		join_leave(PROFILE_ID);
	radio->state = RADIO_IDLE;
	radio->due = 0;
}

/* Starts again, as at power-on, if simon-wifi.txt has changed. */
static void follow_file(struct radio *radio)
{
	/* Windows hides file name extensions, so users add a second one by mistake. */
	const char *file = access(WIFI_FILE, F_OK) == 0 ? WIFI_FILE : WIFI_FILE ".txt";
	struct diagnostics diagnostics = { file };
	struct stat status = { 0 };
	bool exists = stat(file, &status) == 0;
	struct profile profile = { 0 };
	bool usable = exists && profile_read(&profile, &diagnostics);
	/* The time counts too, so that saving the same network again is a way to retry. */
	int64_t revision =
		usable ? config_revision(profile.text, strlen(profile.text)) + status.st_mtime : 0;

	if (!exists)
		report(WIFI, "off, since the card has no simon-wifi.txt");
	else if (!usable)
		report(WIFI, "NOT JOINED: %s", diagnostics.first);
	if (revision != radio->revision && (usable || radio->state == RADIO_VENUE)) {
		if (radio->state != RADIO_IDLE)
			sleep(ANSWER_SECONDS);
		rest(radio);
		radio->failures = 0;
		radio->hotspot_asked = true;
		if (usable)
			report(WIFI, "trying to join \"%s\"", profile.ssid);
	}
	free(radio->venue.text);
	radio->venue = usable ? profile : (struct profile){ 0 };
	radio->revision = revision;
	free(usable ? NULL : profile.text);
}

static bool try_venue(struct radio *radio, bool hotspot_follows)
{
	char problem[JOIN_PROBLEM_SIZE];

	if (!radio->venue.text)
		return false;
	if (join_network(&radio->venue, problem)) {
		report(WIFI, "joined \"%s\"", radio->venue.ssid);
		return true;
	}
	report(WIFI, "NOT JOINED to \"%s\", and %s: %s", radio->venue.ssid,
	       hotspot_follows ? "will try again when the hotspot has been unused for 15 minutes"
			       : "still trying",
	       problem);
	return false;
}

static bool try_hotspot(struct radio *radio)
{
	char problem[JOIN_PROBLEM_SIZE];
	struct profile profile;
	bool up;

	profile_for_hotspot(&profile, radio->name, radio->settings.password);
	up = join_open_hotspot(&profile, problem);
	if (up)
		report(HOTSPOT, "up as \"%s\"; the console is at http://" HOTSPOT_ADDRESS,
		       profile.ssid);
	else
		report(HOTSPOT, "NOT UP, and still trying: %s", problem);
	radio->hotspot = up ? HOTSPOT_UP : HOTSPOT_FAILED;
	radio->used_at = clock_now();
	strcpy(radio->password_in_use, radio->settings.password);
	free(profile.text);
	return up;
}

/* The venue's network comes first, so the hotspot never takes the place of one that works. */
static void connect_radio(struct radio *radio)
{
	bool is_last_attempt = ++radio->failures >= ATTEMPTS_BEFORE_HOTSPOT || !radio->venue.text;
	bool wants_hotspot = is_last_attempt && *radio->settings.password &&
			     (radio->hotspot_asked || radio->settings.always);

	if (try_venue(radio, wants_hotspot))
		radio->state = RADIO_VENUE;
	else if (wants_hotspot && try_hotspot(radio))
		radio->state = RADIO_HOTSPOT;
	if (wants_hotspot || radio->state == RADIO_VENUE)
		radio->failures = 0;
	radio->due = clock_now() + (radio->state == RADIO_IDLE ? RETRY_INTERVAL : CHECK_INTERVAL);
}

static void check_connection(struct radio *radio)
{
	bool is_hotspot = radio->state == RADIO_HOTSPOT;

	radio->due = clock_now() + CHECK_INTERVAL;
	if (join_is_active(is_hotspot ? HOTSPOT_ID : PROFILE_ID))
		return;
	rest(radio);
	radio->hotspot_asked |= is_hotspot;
	if (!is_hotspot)
		report(WIFI, "trying to join \"%s\"", radio->venue.ssid);
}

static void time_hotspot(struct radio *radio)
{
	/* With no other network to try, `always` has no reason to let go of the radio. */
	bool stays = radio->settings.always && !radio->venue.text;

	if (radio->hotspot_asked || stays || console_in_use())
		radio->used_at = clock_now();
	/* The old password must stop working at once, so the hotspot goes down and comes up again.
	 */
	radio->hotspot_asked = strcmp(radio->password_in_use, radio->settings.password) != 0;
	if (radio->hotspot_asked)
		sleep(ANSWER_SECONDS);
	if (radio->hotspot_asked || clock_now() - radio->used_at > UNUSED_LIMIT)
		rest(radio);
}

/* try_hotspot() has reported a hotspot that is up, or has failed. */
static void explain_absence(struct radio *radio)
{
	bool wanted = radio->hotspot_asked || radio->settings.always;

	if (!*radio->settings.password) {
		radio->hotspot = HOTSPOT_NO_PASSWORD;
		report(HOTSPOT, "off, since [hotspot] password is not set");
	} else if (radio->state == RADIO_VENUE) {
		radio->hotspot = HOTSPOT_VENUE;
		report(HOTSPOT, "down, since the cabinet has joined the venue's Wi-Fi");
	} else if (radio->state == RADIO_IDLE && !(wanted && radio->hotspot == HOTSPOT_FAILED)) {
		radio->hotspot = HOTSPOT_WAITING;
		report(HOTSPOT, wanted ? "not up yet"
				       : "down; for it to come up, enter service mode, or switch "
					 "off and on");
	}
}

void radio_tend(struct radio *radio)
{
	follow_file(radio);
	if (radio->state == RADIO_HOTSPOT)
		time_hotspot(radio);
	if (radio->state != RADIO_IDLE && clock_now() >= radio->due)
		check_connection(radio);
	if (radio->state == RADIO_VENUE)
		radio->hotspot_asked = false;
	explain_absence(radio);
	if (radio->state == RADIO_IDLE && clock_now() >= radio->due)
		connect_radio(radio);
	explain_absence(radio);
}
