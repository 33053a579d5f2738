/* The interface of an input, output or sound back end. Each has a row in DRIVERS, in board.c. */
#pragma once

#include "board/board.h"
#include "board/input/queue.h"
#include "board/sound/handover.h"

/* What the board gives to a driver's `plan` function, and what that function fills in. */
struct plan {
	struct edge_sink sink;	   /* in: where an input driver sends its edges */
	struct handover *handover; /* in: the decoded sound files */
	void *settings;		   /* out, zeroed first: the device's settings */
	struct parts parts;	   /* out, zeroed first: the parts that need this device */
};

struct driver {
	struct device_type device;
	enum driver_kind kind;
	bool on_loop; /* the device never blocks, so it needs no worker */
	/* Copies this driver's part of the settings. Returns false if nothing is wired for it. */
	bool (*plan)(const struct board_settings *board, struct plan *plan);
	/* Converts a frame to the device's value, which is zeroed first. May be NULL. */
	void (*render)(const void *settings, const struct frame *frame, void *value);
};
