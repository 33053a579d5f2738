/*
 * The state folder: read once at start-up, and then a device whose value is what it should hold.
 * The records are kept twice, equally fresh, so that damage to one file loses nothing.
 */
#pragma once

#include "daemon/config/config.h"
#include "daemon/storage/records.h"

struct storage_settings {
	const char *folder;
	/*
	 * The copies that were bad, or absent and so may yet turn up. The device sets each aside
	 * rather than write over it, and then strikes it off.
	 */
	uint32_t unread;
};

struct storage_value {
	bool given; /* false in the zeros that a device has before its first value */
	struct stored_records ledger;
	bool has_config;
	struct config config;
};

extern const struct device_type storage_device;

/* Leaves `ledger` alone if there is no good copy. Logs each bad one, and returns the unread.
 */
uint32_t storage_load(const char *folder, struct stored_records *ledger);
bool storage_last_good(const char *folder, struct config *config);
