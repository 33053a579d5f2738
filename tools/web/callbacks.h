/*
 * Fetches the URL that the config gives for an event. Calls to one receiver are made in order, one
 * at a time. A receiver that is down does not delay the calls to other receivers.
 */
#pragma once

#include <curl/curl.h>

#include "daemon/config/network.h"

#define MAX_CALLS 64

struct call {
	enum notice_type event;
	CURL *transfer; /* NULL while the call is queued */
	int tries;
	usec_t not_before;
};

struct callbacks {
	const struct web_settings *settings;
	CURLM *multi;
	struct call call[MAX_CALLS];
	int count;
	uint32_t failing; /* a bit for each event whose failure has been logged */
};

/* `settings` must outlive `callbacks`. */
void callbacks_init(struct callbacks *callbacks, const struct web_settings *settings);
void callbacks_destroy(struct callbacks *callbacks);
/* Queues a call if the event of that name has a URL. */
void callbacks_add(struct callbacks *callbacks, const char *event);
/* Call this after each curl_multi_poll(). Returns the deadline for the next call. */
usec_t callbacks_serve(struct callbacks *callbacks);
