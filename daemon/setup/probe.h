/*
 * The header and the encoders, while nothing is known of what is wired to them. A button may close
 * to ground or to 3.3 V, so the free pins are pulled up and down in turn. A pull is some 50 kOhm,
 * which harms nothing.
 */
#pragma once

#include "board/gpio/header.h"
#include "board/gpio/line.h"
#include "board/input/evdev.h"

struct probe {
	struct chip_finder finder;
	struct pin pin[HEADER_GPIOS];
	struct line line[HEADER_GPIOS];
	/* Sets of GPIOs */
	uint32_t free;	       /* nothing else has them */
	uint32_t listening;    /* are being pulled */
	uint32_t saved;	       /* must be put back */
	uint32_t saved_high;   /* before that */
	uint32_t pressed;      /* a button was seen on them */
	uint32_t idle_high[2]; /* high while pulled down, and while pulled up */
	bool pulled_up;

	struct evdev_node node[MAX_NODES];
	int node_count;
};

/* `header` is as in a chip_finder. Returns false if simond is holding pins. */
bool probe_open(struct probe *probe, const char *header);
/* Begins to pull the free pins, apart from `excluded`. No button may be down. */
void probe_listen(struct probe *probe, uint32_t excluded);
/* Leaves each pin an input, pulled to the level at which it was found. */
void probe_close(struct probe *probe);

/*
 * Waits for a button to be pressed and let go. On an encoder, `input` is its node, from 1.
 * Returns false if Enter comes first.
 */
bool probe_await_press(struct probe *probe, struct pin *pin);
/* Makes a free pin, on which no button was seen, an output at that level. */
bool probe_drive(struct probe *probe, int gpio, bool high);
/* Puts a pin back, and listens to it no more. */
void probe_release(struct probe *probe, int gpio);
