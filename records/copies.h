/*
 * The two copies of the records on the disk: records.json and records.json.copy. Each save writes
 * both, in that order, so the first is never the older. Each carries a checksum.
 *
 * A copy is read before it is written over. If it holds anything that this run did not write or
 * load, and that the new records do not descend from, it is renamed to NAME.bad first.
 */
#pragma once

#include <jansson.h>

#include "core/records.h"

#define RECORDS_FILE "records.json"
#define RECORDS_LIMIT (2 << 20)
#define COPIES 2

/* Zero it first. */
struct copies {
	json_t *document; /* as loaded, with what the core does not hold, and any unknown fields */
	char *known[COPIES]; /* the text that each copy may be replaced from without a check */
	bool lost;	     /* there were records, but no copy was whole */
	bool unsynced;	     /* a copy was renamed into place; the owner syncs and clears this */
};

/* Returns RECORDS_READY, RECORDS_TOO_NEW, or RECORDS_UNREADABLE with errno set. It writes nothing.
 */
enum records_state copies_load(struct copies *copies, int folder, struct records *records);
/* Returns 0, or -1 with errno set. EPROTO means that a newer version wrote a copy. */
int copies_save(struct copies *copies, int folder, const struct records *records);
void copies_destroy(struct copies *copies);
