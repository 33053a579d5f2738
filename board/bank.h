/*
 * A device made of button and lamp lines. Its value is a uint32_t: the set of active outputs.
 * The header's bank runs on the loop, since its lines never block; one for all other chips
 * runs on a worker.
 */
#pragma once

#include "board/gpio/gpio.h"
#include "board/runtime/device.h"
#include "core/rules.h"

/* The most that bank_read() returns. */
#define BANK_READ_MAX (GPIO_QUEUE + 1)

enum signal {
	SIGNAL_EDGE,
	SIGNAL_LEVEL, /* read again, in case an edge was lost */
	SIGNAL_FIRST, /* the level as the line was claimed, or open as it was given up */
};

struct edge {
	usec_t time;
	uint8_t button;
	uint8_t signal;
	bool closed;
};

struct bank_settings {
	char header[CHIP_NAME_SIZE];
	struct pin button[BUTTON_COUNT];
	struct pin output[OUTPUT_COUNT];
	/* The loop's epoll, in which the header's bank registers each button under its number. */
	int epoll;
	/* A pipe that takes the struct edges that the bank finds by itself. */
	int pipe;
};

extern const struct device_type bank_device;
/* For a worker: it reads its own edges, and sends them all down the pipe. */
extern const struct device_type remote_bank_device;

/* When the button's line is ready. Returns how many edges it stored; on failure, drops the bank. */
int bank_read(struct device *device, int button, struct edge edges[BANK_READ_MAX]);
