/* Server-sent events: each is encoded once, and every stream reads it at its own pace. */
#pragma once

#include <jansson.h>
#include <microhttpd.h>

#include "core/base.h"

#define MAX_STREAMS 64
/* A stream that falls further behind than this is ended. */
#define BACKLOG 256

struct stream;

/* Zero it first. It holds no memory once its last stream has closed. */
struct streams {
	struct stream *stream[MAX_STREAMS];
	int count;
	struct {
		char *text;
		bool is_frame;
	} message[BACKLOG];
	uint64_t sent;
	/* A stream was resumed, so MHD_run() is due again. MHD_get_timeout() does not show it. */
	bool resumed;
};

/* It begins with `first`. Returns NULL if there are too many. */
struct MHD_Response *streams_open(struct streams *streams, struct MHD_Connection *connection,
				  const json_t *first, bool with_frames);
/* With NULL, a comment, which shows that the stream lives and finds those that have gone. */
void streams_send(struct streams *streams, const json_t *event);
void streams_end(struct streams *streams);
