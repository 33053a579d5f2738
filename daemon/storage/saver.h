/*
 * The state folder as a device, whose value is what it should hold. The records are kept twice,
 * equally fresh, so that damage to one file loses nothing.
 *
 * It reads before every write, and nothing is written over records that have not been taken up:
 *
 *     absent       are written
 *     whole        are handed to the loop if they are news, and what has happened since is added
 *     damaged      are set aside
 *     unreadable,  are left alone, and nothing is saved until that changes
 *     or too new
 */
#pragma once

#include "board/runtime/device.h"
#include "board/runtime/mailbox.h"
#include "daemon/config/config.h"
#include "daemon/storage/records.h"

#define LAST_GOOD "last-good.ini"

struct saver_settings {
	const char *folder;
	struct mailbox *findings;
};

struct saver_value {
	bool given; /* false in the zeros that a device has before its first value */
	int taken;  /* the serial of the last finding that is part of `stored` */
	struct stored_records stored;
	bool has_config;
	struct config config;
};

struct saver_finding {
	bool readable;			   /* whatever is stored has been read */
	bool ever_read;			   /* and if not now, it once was */
	bool in_use;			   /* another simond has the folder */
	int64_t tickets_owed;		   /* the most that the disk may hold */
	int serial;			   /* rises when there is news: */
	struct stored_records found, base; /* as for records_merge() */
};

extern const struct device_type saver_device;
