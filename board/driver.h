/* What an input, an output or a sound back end is to the board: one file, and a row in board.c. */
#pragma once

#include "board/board.h"
#include "board/input/queue.h"
#include "board/sound/handover.h"

struct plan {
	struct edge_sink sink;	   /* given: where its edges go, if it is an input */
	struct handover *handover; /* given: the sound files */
	void *settings;		   /* zeroed: the device's, to be filled in */
	struct parts parts;	   /* zeroed: the buttons and outputs that depend on it */
};

struct driver {
	struct device_type device;
	enum driver_kind kind;
	bool on_loop; /* it never blocks, so it needs no worker */
	/* Takes its share of the wiring. Returns false if there is none. */
	bool (*plan)(const struct board_settings *board, struct plan *plan);
	/* Fills in its zeroed value from a frame. NULL for an input. */
	void (*render)(const void *settings, const struct frame *frame, void *value);
};
