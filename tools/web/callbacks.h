/*
 * Fetches the URL that the config gives for an event. Calls to one receiver are made in order, one
 * at a time. A receiver that is down does not delay the calls to other receivers. A request that
 * has been sent is never sent again.
 *
 * on_won follows the status, not the event, so that a win is called even if this program missed it.
 * Just before its request is sent, `claim-win` asks simond whether the win still stands. After the
 * answer, `confirm-win` tells simond, which otherwise warns that the call may have been lost.
 */
#pragma once

#include <curl/curl.h>

#include "config/network.h"
#include "protocol/channel.h"

#define MAX_CALLS 64

struct call {
	enum notice_type event;
	CURL *transfer; /* NULL while the call is queued */
	int tries;
	usec_t queued_at, not_before;
	int64_t win_id; /* for on_won */
	bool is_over;	/* true once the call has been sent, or must not be sent */
};

struct callbacks {
	const struct web_settings *settings;
	struct channel *channel;
	CURLM *multi;
	struct call call[MAX_CALLS + 2]; /* a win is always let in, also beside the one before it */
	int count;
	uint32_t failing;		    /* a bit for each event whose failure has been logged */
	char problem[CHANNEL_PROBLEM_SIZE]; /* the last failure, until every receiver works again */
	bool has_news; /* callbacks_serve() has work, whatever deadline it last returned */

	/* The ids of wins, or 0 */
	int64_t due_win, queued_win, answered_win;
};

/* `settings` and `channel` must outlive `callbacks`. The settings may change between calls. */
void callbacks_init(struct callbacks *callbacks, const struct web_settings *settings,
		    struct channel *channel);
void callbacks_destroy(struct callbacks *callbacks);
/* Takes an event from simond, or NULL if simond is lost. */
void callbacks_hear(struct callbacks *callbacks, const json_t *event);
/* Call this after each curl_multi_poll(). Returns the deadline for the next call. */
usec_t callbacks_serve(struct callbacks *callbacks);
