/*
 * Finds buttons on the header and on USB encoders, with no knowledge of the wiring. A button may
 * close to ground or to 3.3 V, so the free pins are pulled up and down in turn. A pull resistor is
 * about 50 kOhm, too weak to damage anything.
 */
#pragma once

#include "board/gpio/line.h"
#include "board/input/evdev.h"
#include "board/settings/header.h"

struct probe {
	struct chip_finder finder;
	struct pin pin[HEADER_GPIOS];
	struct line line[HEADER_GPIOS];
	/* Sets of GPIOs */
	uint32_t free;	       /* not used by a bus, a driver or another program */
	uint32_t listening;    /* being pulled and read */
	uint32_t saved;	       /* changed by the probe, so they must be restored */
	uint32_t saved_high;   /* high before the probe changed them */
	uint32_t pressed;      /* a button was seen on them */
	uint32_t idle_high[2]; /* high with no button pressed: [0] pulled down, [1] pulled up */
	bool pulled_up;
	bool daemon_runs; /* simond is holding some pins */
	bool is_virtual;  /* no real pin is touched */

	struct evdev_node node[MAX_NODES];
	int node_count;
};

/* Finds the free pins, and opens the encoders. `header` is as in struct chip_finder. */
void probe_open(struct probe *probe, const char *header);
void probe_open_virtual(struct probe *probe);
/* Starts to pull and read the free pins, except `excluded`. No button may be held at this time. */
void probe_listen(struct probe *probe, uint32_t excluded);
/* Closes the probe. Each pin that it changed becomes an input, pulled to its original level. */
void probe_close(struct probe *probe);

/*
 * Waits for a button to be pressed and released, and describes it in `pin`. For an encoder,
 * pin->input is the index in `node` plus 1. Returns false on Enter, or if the set-up is stopped.
 */
bool probe_await_press(struct probe *probe, struct pin *pin);
/* Drives a pin high or low. Returns false if it is not free, has a button, or cannot be driven. */
bool probe_drive(struct probe *probe, int gpio, bool high);
/* Restores a pin to an input at its original level, and stops listening to it. */
void probe_release(struct probe *probe, int gpio);
