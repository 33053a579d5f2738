/*
 * The URLs that are fetched at events. Those for one receiver go in order, one at a time, and a
 * receiver that is down holds up no other.
 */
#pragma once

#include <curl/curl.h>

#include "daemon/config/network.h"

#define MAX_CALLS 64

struct call {
	enum notice_type event;
	CURL *transfer; /* NULL while it waits */
	int tries;
	usec_t not_before;
};

struct callbacks {
	const struct web_settings *settings;
	CURLM *multi;
	struct call call[MAX_CALLS];
	int count;
	uint32_t failing; /* the events whose trouble has been logged */
};

/* `settings` must outlive them. */
void callbacks_init(struct callbacks *callbacks, const struct web_settings *settings);
void callbacks_destroy(struct callbacks *callbacks);
void callbacks_add(struct callbacks *callbacks, const char *event);
/* After each curl_multi_poll(). Returns when it must be called again at the latest. */
usec_t callbacks_serve(struct callbacks *callbacks);
