/* Finds, names and reads the input devices in /dev/input: USB encoders and keyboards. */
#pragma once

#include <libevdev/libevdev.h>

#include "board/settings/pin.h"

#define MAX_NODES 32

struct evdev_node {
	struct libevdev *evdev;
	/* What to write in [input N] device: the name, or a path if the name is not unique. */
	char spelling[INPUT_NAME_SIZE];
};

/*
 * Opens every input device, sorted by port, and returns the count. It may block. The caller closes
 * each device with evdev_close().
 */
int evdev_open_all(struct evdev_node nodes[MAX_NODES]);
void evdev_close(struct libevdev *evdev);
/* Copies a device's name without the extra spaces that makers pad it with. Returns `to`. */
char *evdev_squeeze_spaces(char to[INPUT_NAME_SIZE], const char *from);
/*
 * Returns whether the device matches `wanted`: a path, part of a name, or "" for any joystick or
 * gamepad.
 */
bool evdev_matches(const struct libevdev *evdev, const char *wanted);
/* Returns whether the pin's key is down or its stick is pushed. `was_closed` gives hysteresis. */
bool evdev_closed(const struct libevdev *evdev, const struct pin *pin, bool was_closed);
