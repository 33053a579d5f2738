/* Merges the edges of all inputs into one stream of button events, in the order they happened. */
#pragma once

#include "board/input/debounce.h"

enum edge_kind {
	EDGE_CHANGE,
	EDGE_REREAD,   /* the level was read again, in case an edge was lost */
	EDGE_OVERFLOW, /* the same, since the kernel's queue was full */
	EDGE_FIRST,    /* the level as the input was opened, or open as it was given up */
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

/* Where an input puts its edges: the queue itself on the loop, and a pipe to it on a worker. */
struct edge_sink {
	struct input_queue *queue;
	int pipe;
};

/* What does not fit is dropped, and made up for when the level is next read. */
void edge_emit(const struct edge_sink *sink, const struct edge *edges, int count);
void input_add(struct input_queue *queue, const struct edge *edges, int count);
/* The time of the newest edge that is waiting, or 0. */
usec_t input_newest_edge_time(const struct input_queue *queue);
/* Takes the next event, if one happened at or before `until`. */
bool input_next(struct input_queue *queue, usec_t until, struct event *event);
usec_t input_deadline(const struct input_queue *queue);
