/* The radio's state machine, with a made-up clock and a fake NetworkManager. */
#include <stdlib.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/file.h"
#include "protocol/message.h"
#include "tests/suite.h"
#include "tools/wifi/host.h"
#include "tools/wifi/join.h"
#include "tools/wifi/radio.h"

#define MINUTES(n) SECONDS(INT64_C(60) * (n))

static struct radio radio;
static usec_t now;
static char wifi_file[] = "/tmp/simon-wifi-XXXXXX";
static char wifi_note[32], hotspot_note[32];
/* The world, as each test sets it */
static bool router_is_on, phone_is_busy, cable_overlaps, joined_with_country;
/* The profile that NetworkManager has active, or "" */
static const char *active = "";
static int hotspots_opened;

usec_t clock_now(void)
{
	return now;
}

const char *host_wifi_file(void)
{
	return wifi_file;
}

void host_report(const char *file, json_t *note)
{
	snprintf(strcmp(file, "wifi") == 0 ? wifi_note : hotspot_note, sizeof(wifi_note), "%s",
		 text_of(note, "what"));
	json_decref(note);
}

bool host_console_in_use(void)
{
	return phone_is_busy;
}

bool host_cable_overlaps(void)
{
	return cable_overlaps;
}

void host_await_answer(void)
{
	now += SECONDS(3);
}

/* The Pi's radio crashes if it is a client and a hotspot at once. */
static void activate(const char *id)
{
	ck_assert_str_eq(active, "");
	active = id;
}

bool host_has_own_country(void)
{
	return false;
}

bool join_set_country(const char *country)
{
	return true;
}

json_t *join_network(const struct profile *profile, bool knows_country)
{
	joined_with_country = knows_country;
	now += SECONDS(20);
	activate(router_is_on ? PROFILE_ID : "");
	return router_is_on ? NULL : note_make("no network", NULL, NULL);
}

json_t *join_open_hotspot(const struct profile *profile)
{
	activate(HOTSPOT_ID);
	hotspots_opened++;
	return NULL;
}

bool join_is_active(const char *id)
{
	return strcmp(active, id) == 0 && (router_is_on || strcmp(id, HOTSPOT_ID) == 0);
}

void join_leave(const char *id)
{
	active = strcmp(active, id) == 0 ? "" : active;
}

void join_close_hotspot(void)
{
	join_leave(HOTSPOT_ID);
}

static void pass(usec_t duration)
{
	for (usec_t end = now + duration; now < end; now += SECONDS(5))
		radio_tend(&radio);
}

static void save_network(const char *text)
{
	ck_assert_int_eq(file_replace(AT_FDCWD, wifi_file, text), 0);
}

static void remove_file(void)
{
	unlink(wifi_file);
}

static void power_on(void)
{
	radio = (struct radio){ .settings.password = "only ours", .hotspot_asked = true };
	now = SECONDS(10);
	close(mkstemp(wifi_file));
	remove_file();
	atexit(remove_file);
}

#define expect(profile, wifi, hotspot)                                                             \
	ck_assert_msg(strcmp(active, profile) == 0 && strcmp(wifi_note, wifi) == 0 &&              \
			      strcmp(hotspot_note, hotspot) == 0,                                  \
		      "'%s' is active, with the notes '%s' and '%s'", active, wifi_note,           \
		      hotspot_note)

START_TEST(the_hotspot_stays_while_it_is_used_and_returns_when_it_is_asked_for)
{
	phone_is_busy = true;
	pass(MINUTES(60));
	expect(HOTSPOT_ID, "no wifi file", "hotspot up");
	phone_is_busy = false;
	pass(MINUTES(14));
	expect(HOTSPOT_ID, "no wifi file", "hotspot up");
	pass(MINUTES(2));
	expect("", "no wifi file", "hotspot down");
	radio.hotspot_asked = true;
	pass(SECONDS(15));
	expect(HOTSPOT_ID, "no wifi file", "hotspot up");
}
END_TEST

START_TEST(a_network_that_works_is_never_left_for_the_hotspot)
{
	router_is_on = radio.settings.always = true;
	save_network("name = Hall");
	pass(MINUTES(1));
	radio.hotspot_asked = true;
	pass(MINUTES(60));
	expect(PROFILE_ID, "joined", "hotspot not needed");
	ck_assert_int_eq(hotspots_opened, 0);
}
END_TEST

START_TEST(a_network_that_fails_is_tried_again_after_the_hotspot)
{
	save_network("name = Hall");
	pass(MINUTES(2));
	expect(HOTSPOT_ID, "not joined for now", "hotspot up");
	router_is_on = true;
	pass(MINUTES(16));
	expect(PROFILE_ID, "joined", "hotspot not needed");
	router_is_on = false;
	pass(MINUTES(5));
	expect("", "not joined", "hotspot down");
}
END_TEST

START_TEST(a_saved_network_replaces_the_hotspot_and_a_bad_file_does_not)
{
	router_is_on = true;
	pass(MINUTES(1));
	save_network("password = no name");
	pass(MINUTES(1));
	expect(HOTSPOT_ID, "bad wifi file", "hotspot up");
	save_network("name = Hall");
	pass(MINUTES(1));
	expect(PROFILE_ID, "joined", "hotspot not needed");
}
END_TEST

START_TEST(a_new_password_restarts_the_hotspot_and_none_ends_it)
{
	pass(MINUTES(1));
	strcpy(radio.settings.password, "another one");
	pass(SECONDS(15));
	ck_assert_int_eq(hotspots_opened, 2);
	*radio.settings.password = '\0';
	pass(SECONDS(5));
	expect("", "no wifi file", "hotspot off");
}
END_TEST

START_TEST(the_hotspot_gives_way_to_a_cable_that_needs_its_addresses)
{
	phone_is_busy = true;
	pass(MINUTES(1));
	cable_overlaps = true;
	pass(SECONDS(5));
	expect("", "no wifi file", "hotspot overlaps");
	pass(MINUTES(30));
	ck_assert_int_eq(hotspots_opened, 1);
	cable_overlaps = false;
	pass(SECONDS(15));
	expect(HOTSPOT_ID, "no wifi file", "hotspot up");
}
END_TEST

START_TEST(staff_can_have_the_hotspot_in_place_of_a_network_that_works)
{
	router_is_on = true;
	save_network("name = Hall\n");
	pass(MINUTES(1));
	ck_assert(!joined_with_country);
	radio_prefer_hotspot(&radio);
	pass(MINUTES(14));
	expect(HOTSPOT_ID, "left for hotspot", "hotspot up");
	strcpy(radio.country, "NO");
	pass(MINUTES(3));
	expect(PROFILE_ID, "joined", "hotspot not needed");
	ck_assert(joined_with_country);
}
END_TEST

RUN_TESTS(power_on, staff_can_have_the_hotspot_in_place_of_a_network_that_works,
	  the_hotspot_stays_while_it_is_used_and_returns_when_it_is_asked_for,
	  a_network_that_works_is_never_left_for_the_hotspot,
	  a_network_that_fails_is_tried_again_after_the_hotspot,
	  a_saved_network_replaces_the_hotspot_and_a_bad_file_does_not,
	  a_new_password_restarts_the_hotspot_and_none_ends_it,
	  the_hotspot_gives_way_to_a_cable_that_needs_its_addresses)
