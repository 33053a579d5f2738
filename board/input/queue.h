/* Merges the edges of all inputs into one stream of button events, in the order they happened. */
#pragma once

#include "board/input/debounce.h"

enum edge_kind {
	EDGE_CHANGE,
	EDGE_REREAD,   /* the level was read again, in case an edge was lost */
	EDGE_OVERFLOW, /* the level was read again, because the kernel's queue was full */
	EDGE_FIRST,    /* the level when the input was opened; or "open", when it was closed */
};

struct edge {
	usec_t time;
	uint8_t button;
	uint8_t kind;
	bool closed;
};

struct input_queue {
	struct debouncer debouncer;
	uint32_t overflowed; /* the buttons that may have lost edges; the owner clears it */
	int first, count;
	struct edge edge[2048];
};

/* Where an input sends its edges: to the queue on the loop, or through the pipe from a worker. */
struct edge_sink {
	struct input_queue *queue;
	int pipe;
};

/* Sends edges to the sink. Edges that do not fit are dropped; the next re-read corrects that. */
void edge_emit(const struct edge_sink *sink, const struct edge *edges, int count);
void input_add(struct input_queue *queue, const struct edge *edges, int count);
/* Returns the time of the newest waiting edge, or 0 if there is none. */
usec_t input_newest_edge_time(const struct input_queue *queue);
/* Takes the next button event at or before `until`. Returns false if there is none. */
bool input_next(struct input_queue *queue, usec_t until, struct event *event);
/* Returns when input_next() next has work to do, or NEVER. */
usec_t input_deadline(const struct input_queue *queue);
