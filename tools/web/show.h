/* The data of the screen for the public. It has its own streams, so it takes none from the staff.
 */
#pragma once

#include "config/network.h"
#include "protocol/channel.h"
#include "tools/web/streams.h"

/* Any further screen asks for the data every few seconds. */
#define MAX_SCREENS 32

struct show {
	struct streams streams;
	json_t *status,
		*scores; /* simond's last replies, or NULL if they must be asked for again */
	json_t *last_sent;
	bool is_stale;
	unsigned forgettings; /* counts the calls of show_forget() */
};

/* Notes an event of simond, or with NULL that it is lost. */
void show_hear(struct show *show, const json_t *event);
/* Makes the next call ask simond again. */
void show_forget(struct show *show);
/* Returns the data, or a refusal. `frame` is the newest status, if there is one. */
json_t *show_data(struct show *show, struct channel *channel, const struct show_settings *settings,
		  const json_t *frame);
/* Sends the data to the screens, if it has changed. */
void show_send(struct show *show, struct channel *channel, const struct show_settings *settings,
	       const json_t *frame);
void show_destroy(struct show *show);
