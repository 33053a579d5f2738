#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "common/clock.h"
#include "config/config.h"
#include "tools/wifi/host.h"
#include "tools/wifi/join.h"
#include "tools/wifi/radio.h"

#define CHECK_INTERVAL SECONDS(30)
#define RETRY_INTERVAL SECONDS(10)
/* The first attempt can fail only because the radio has just been switched on. */
#define ATTEMPTS_BEFORE_HOTSPOT 2
#define UNUSED_LIMIT SECONDS(15 * 60)

static void report_wifi(const char *what, const char *name, const char *detail)
{
	host_report("wifi", note_make(what, name, detail));
}

static void report_hotspot(struct radio *radio, enum hotspot state, const char *what)
{
	radio->hotspot = state;
	host_report("hotspot", note_make(what, NULL, NULL));
}

/* Takes over `cause`. */
static void report_failure(const char *file, const char *what, const char *name, json_t *cause)
{
	json_t *note = note_make(what, name, NULL);

	json_object_set_new(note, "cause", cause);
	host_report(file, note);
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
	const char *file = host_wifi_file();
	struct diagnostics diagnostics = { file };
	struct stat status = { 0 };
	bool exists = stat(file, &status) == 0;
	struct profile profile = { 0 };
	bool usable = exists && profile_read(&profile, &diagnostics);
	/* The time counts too, so that saving the same network again is a way to retry. */
	int64_t revision =
		usable ? config_revision(profile.text, strlen(profile.text)) + status.st_mtime : 0;

	if (!exists)
		report_wifi("no wifi file", NULL, NULL);
	else if (!usable)
		report_wifi("bad wifi file", NULL, diagnostics.first);
	if (revision != radio->revision && (usable || radio->state == RADIO_VENUE)) {
		if (radio->state != RADIO_IDLE)
			host_await_answer();
		rest(radio);
		radio->failures = 0;
		radio->hotspot_asked = true;
		if (usable)
			report_wifi("joining", profile.ssid, NULL);
	}
	free(radio->venue.text);
	radio->venue = usable ? profile : (struct profile){ 0 };
	radio->revision = revision;
	free(usable ? NULL : profile.text);
}

/* Tells the radio the zone's country, unless cmdline.txt has one. Returns whether it has either. */
static bool follow_country(struct radio *radio)
{
	if (host_has_own_country())
		return true;
	if (*radio->country && strcmp(radio->country, radio->country_in_use) != 0 &&
	    join_set_country(radio->country))
		strcpy(radio->country_in_use, radio->country);
	return *radio->country_in_use;
}

static bool try_venue(struct radio *radio, bool hotspot_follows)
{
	json_t *cause;

	if (!radio->venue.text)
		return false;
	if (radio->skips_venue) {
		report_wifi("left for hotspot", radio->venue.ssid, NULL);
		return false;
	}
	cause = join_network(&radio->venue, follow_country(radio));
	if (cause)
		report_failure("wifi", hotspot_follows ? "not joined for now" : "not joined",
			       radio->venue.ssid, cause);
	else
		report_wifi("joined", radio->venue.ssid, NULL);
	return !cause;
}

static bool try_hotspot(struct radio *radio)
{
	struct profile profile;
	json_t *cause;
	bool up;

	profile_for_hotspot(&profile, radio->name, radio->settings.password);
	cause = join_open_hotspot(&profile);
	up = !cause;
	if (up)
		host_report("hotspot", note_make("hotspot up", profile.ssid, NULL));
	else
		report_failure("hotspot", "hotspot failed", NULL, cause);
	radio->hotspot = up ? HOTSPOT_UP : HOTSPOT_FAILED;
	radio->used_at = clock_now();
	strcpy(radio->password_in_use, radio->settings.password);
	free(profile.text);
	return up;
}

/* The venue's network comes first, so the hotspot never takes the place of one that works. */
static void connect_radio(struct radio *radio)
{
	bool is_last_attempt = ++radio->failures >= ATTEMPTS_BEFORE_HOTSPOT || !radio->venue.text ||
			       radio->skips_venue;
	bool wants_hotspot = is_last_attempt && *radio->settings.password &&
			     !radio->cable_overlaps &&
			     (radio->hotspot_asked || radio->settings.always);

	if (try_venue(radio, wants_hotspot))
		radio->state = RADIO_VENUE;
	else if (wants_hotspot && try_hotspot(radio))
		radio->state = RADIO_HOTSPOT;
	radio->skips_venue = false;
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
		report_wifi("joining", radio->venue.ssid, NULL);
}

static void time_hotspot(struct radio *radio)
{
	/* With no other network to try, `always` has no reason to let go of the radio. */
	bool stays = radio->settings.always && !radio->venue.text;

	if (radio->hotspot_asked || stays || host_console_in_use())
		radio->used_at = clock_now();
	/* The old password must stop working at once, so the hotspot goes down and comes up again.
	 */
	radio->hotspot_asked = strcmp(radio->password_in_use, radio->settings.password) != 0;
	if (radio->hotspot_asked)
		host_await_answer();
	if (radio->hotspot_asked || clock_now() - radio->used_at > UNUSED_LIMIT)
		rest(radio);
}

/* try_hotspot() has reported a hotspot that is up, or has failed. */
static void explain_absence(struct radio *radio)
{
	bool wanted = radio->hotspot_asked || radio->settings.always;

	if (!*radio->settings.password)
		report_hotspot(radio, HOTSPOT_NO_PASSWORD, "hotspot off");
	else if (radio->state == RADIO_VENUE)
		report_hotspot(radio, HOTSPOT_VENUE, "hotspot not needed");
	else if (radio->cable_overlaps)
		report_hotspot(radio, HOTSPOT_VENUE, "hotspot overlaps");
	else if (radio->state == RADIO_IDLE && !(wanted && radio->hotspot == HOTSPOT_FAILED))
		report_hotspot(radio, HOTSPOT_WAITING, wanted ? "hotspot coming" : "hotspot down");
}

void radio_prefer_hotspot(struct radio *radio)
{
	radio->hotspot_asked = true;
	if (radio->state == RADIO_HOTSPOT || !*radio->settings.password || radio->cable_overlaps)
		return;
	rest(radio);
	radio->skips_venue = true;
}

void radio_tend(struct radio *radio)
{
	follow_file(radio);
	radio->cable_overlaps = host_cable_overlaps();
	if (radio->state == RADIO_HOTSPOT && radio->cable_overlaps) {
		rest(radio);
		radio->hotspot_asked = true;
	}
	if (radio->state == RADIO_HOTSPOT)
		time_hotspot(radio);
	if (radio->state != RADIO_IDLE && clock_now() >= radio->due)
		check_connection(radio);
	if (radio->state == RADIO_VENUE)
		radio->hotspot_asked = false;
	explain_absence(radio);
	if (radio->state == RADIO_IDLE && clock_now() >= radio->due)
		connect_radio(radio);
	if (radio->state != RADIO_IDLE)
		follow_country(radio);
	explain_absence(radio);
}
