/* Makes NetworkManager's profiles: one from simon-wifi.txt, and one for the hotspot. */
#pragma once

#include "config/diagnostics.h"

#define WIFI_FOLDER "/boot/firmware"
#define WIFI_NAME "simon-wifi.txt"
#define PROFILE_ID "simon"
#define HOTSPOT_ID "simon-hotspot"
#define MAX_SSID 32

struct profile {
	const char *id;
	char ssid[MAX_SSID + 1];
	bool open;  /* the network has no password */
	char *text; /* in NetworkManager's keyfile format */
};

/* Reads `diagnostics->file`. Returns false after an error. The caller frees `text` either way. */
bool profile_read(struct profile *profile, struct diagnostics *diagnostics);
bool profile_parse(struct profile *profile, const char *bytes, size_t size,
		   struct diagnostics *diagnostics);
/* A name that is too long is shortened. */
void profile_for_hotspot(struct profile *profile, const char *name, const char *password);
