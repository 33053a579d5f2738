/* Decides what the one radio does: it is on the venue's network, or is a hotspot, or is idle. */
#pragma once

#include "config/network.h"
#include "core/event.h"
#include "tools/wifi/profile.h"

enum radio_state {
	RADIO_IDLE,
	RADIO_VENUE,
	RADIO_HOTSPOT,
};

struct radio {
	/* The caller keeps these up to date. */
	struct hotspot_settings settings;
	char name[65];
	char country[3];    /* of the time zone; empty if that is not known */
	bool hotspot_asked; /* set at power-on, and when service mode begins */

	enum radio_state state;
	enum hotspot hotspot; /* as service mode shows it */
	struct profile venue; /* `text` is NULL if there is no usable file */
	int64_t revision;     /* of that file */
	bool skips_venue;     /* staff have asked for the hotspot in its place */
	char country_in_use[3];
	bool cable_overlaps; /* the hotspot would take addresses that the cable needs */
	int failures;	     /* attempts in a row that did not join */
	usec_t due;	     /* when to check the connection, or to try again */
	char password_in_use[sizeof(((struct hotspot_settings *)0)->password)];
	usec_t used_at; /* when the hotspot was last used */
};

/* Leaves the venue's network for the hotspot, until that has been unused for a while. */
void radio_prefer_hotspot(struct radio *radio);
/* Does what is due, which can take minutes. Call it every few seconds. */
void radio_tend(struct radio *radio);
