/*
 * The storage thread: a device whose value is what the state folder should hold. It loads the
 * records once. It writes nothing until the loop has merged them, or until it stops.
 */
#pragma once

#include "board/runtime/device.h"
#include "board/runtime/mailbox.h"
#include "config/config.h"
#include "daemon/storage/restore.h"

#define LAST_GOOD "last-good.ini"

struct saver_settings {
	const char *folder;
	struct mailbox *reports;
	struct restore *restore;
};

struct saver_value {
	struct records records;
	bool merged; /* if false, `records` hold only what has happened since power-on */
	bool has_config;
	struct config config;
	int restore_requests; /* a change wakes the thread */
};

struct saver_report {
	enum records_state state;
	struct records loaded;
	int64_t safe_debt; /* the most tickets that the disk may owe */
	bool history_is_busy;
	bool in_use;	/* another simond has the folder */
	bool moved;	/* the path no longer leads to the folder */
	bool in_memory; /* the folder does not outlast a power-off */
};

extern const struct device_type saver_device;
