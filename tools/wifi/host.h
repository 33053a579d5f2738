/* What the radio's state machine asks of the system, apart from NetworkManager. */
#pragma once

#include "tools/shared/notes.h"

/* Returns the path of simon-wifi.txt, whether or not it exists. */
const char *host_wifi_file(void);
/* Makes `note` the only one of that file of notes, and logs it if it is new. Takes over `note`. */
void host_report(const char *file, json_t *note);
/* Returns whether a phone has a connection to the console, or had one in the last minute. */
bool host_console_in_use(void);
/* Returns whether a network on a cable has any of the hotspot's addresses. */
bool host_cable_overlaps(void);
/* Waits until the console's answer has reached the phone, before the radio changes its network. */
void host_await_answer(void);
/* Writes the two letters of a time zone's country, or "" if it has none. */
void host_find_country(const char *zone, char country[3]);
/* Returns whether the kernel's command line gives the radio a country. */
bool host_has_own_country(void);
