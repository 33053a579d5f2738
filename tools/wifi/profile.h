/* Turns simon-wifi.txt into a NetworkManager profile. */
#pragma once

#include "daemon/config/diagnostics.h"

#define PROFILE_ID "simon"
#define MAX_SSID 32

struct profile {
	char ssid[MAX_SSID + 1];
	bool open;  /* the network has no password */
	char *text; /* in NetworkManager's keyfile format */
};

/* Reads `diagnostics->file`. Returns false after an error. The caller frees `text` either way. */
bool profile_read(struct profile *profile, struct diagnostics *diagnostics);
