/* Server-sent events: each event is encoded once, and every stream reads at its own pace. */
#pragma once

#include <jansson.h>
#include <microhttpd.h>

#include "core/base.h"

#define MAX_STREAMS 64
/* A stream that falls more than this many messages behind is ended. */
#define BACKLOG 256

struct stream;

/* Must start zeroed, but for `most`. Closing the last stream frees all of the memory. */
struct streams {
	struct stream *stream[MAX_STREAMS];
	int count;
	int most; /* up to MAX_STREAMS */
	struct {
		char *text;
		bool is_frame;
	} message[BACKLOG];
	uint64_t sent;
	/* A stream was resumed, so MHD_run() is due again. MHD_get_timeout() does not show it. */
	bool resumed;
};

/* Opens a stream that begins with the event `first`. Returns NULL if there is no room. */
struct MHD_Response *streams_open(struct streams *streams, struct MHD_Connection *connection,
				  const json_t *first, bool with_frames);
/*
 * Sends `event` to every stream. NULL sends a heartbeat, which shows each client that its stream is
 * alive, and lets the server detect the clients that have gone.
 */
void streams_send(struct streams *streams, const json_t *event);
void streams_end(struct streams *streams);
