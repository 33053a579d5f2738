/* USB encoders and keyboards: how they are named, and those that are there. */
#pragma once

#include <libevdev/libevdev.h>

#include "board/gpio/pin.h"

#define MAX_NODES 32

struct evdev_node {
	struct libevdev *evdev;
	char spelling[INPUT_NAME_SIZE]; /* for [input N] device: its name, or a path if that is
					   shared */
};

/* Opens each one, in the order of their ports. That may block. */
int evdev_open_all(struct evdev_node nodes[MAX_NODES]);
void evdev_close(struct libevdev *evdev);
/* Makers pad their names with runs of spaces, which nobody could guess. Returns `to`. */
char *evdev_squeeze_spaces(char to[INPUT_NAME_SIZE], const char *from);
/* `wanted` is a path, part of a name, or empty for any joystick or gamepad. */
bool evdev_matches(const struct libevdev *evdev, const char *wanted);
/* Whether the pin's key is down, or its stick is pushed. One that `was` has a little slack. */
bool evdev_closed(const struct libevdev *evdev, const struct pin *pin, bool was_closed);
