/*
 * The life cycle of every device:
 *
 *     closed --open--> running --serve--+
 *       ^  |              |  ^----------+
 *       |  +--- fails ----+
 *       +-- reports it, closes, waits 0.1 s, 0.2 s ... 4 s
 *
 * A device has settings, which say how it is wired, and a value, which is what it should be
 * showing. It belongs to one thread: the loop, or a worker.
 */
#pragma once

#include <poll.h>

#include "board/runtime/poller.h"

#define DEVICE_FDS 8
#define HEALTH_TEXT_SIZE 800
/* The interval at which an idle device is checked, or its value is written again. */
#define DEVICE_CHECK SECONDS(4)
#define DEVICE_RETRY_FIRST MS(100)
/* `serve` returns this when a part of the device has failed, but the rest still works. */
#define DEVICE_DEGRADED 1

enum device_state {
	DEVICE_OFF,
	DEVICE_STARTING,
	DEVICE_OK,
	DEVICE_FAILED,
};

/* A set of buttons and a set of enum output. */
struct parts {
	uint32_t buttons, outputs;
};

struct health {
	enum device_state state;
	bool unchecked;	      /* the hardware never replies, so a failure cannot be detected */
	bool optional;	      /* a failure raises no fault code */
	struct parts working; /* the parts that still work when the state is DEVICE_FAILED */
	int underruns;
	usec_t latency;		     /* of a sound card's queue */
	char text[HEALTH_TEXT_SIZE]; /* what the device is, or "cause; fix" after a failure */
};

struct device;

struct device_type {
	const char *name;
	size_t settings_size, value_size, state_size;

	/* `open` and `serve` return 0, or -1 from device_fail(). `open` and `close` may be NULL. */
	int (*open)(struct device *device);
	/* Outputs the value. Sets `due` or `fds` if it must run again before the next value. */
	int (*serve)(struct device *device, usec_t now);
	/* Makes the outputs inactive and releases them. Also called after a failed `open`. */
	void (*close)(struct device *device);
	const char *if_hung; /* the "cause; fix" to report if the device's worker hangs */
	/*
	 * May be NULL. Takes new settings into `device->settings` while the device stays open, so
	 * that what has not changed is not disturbed. Returns false if it must be closed instead.
	 */
	bool (*adjust)(struct device *device, const void *settings);
};

struct device {
	const struct device_type *type;
	struct poller *poller; /* of the device's thread; a callback sets `due` to 0 to be served */
	void *settings;
	void *value;
	void *state; /* private to the device type; zeroed before each `open` */

	struct health health;
	usec_t due;
	struct pollfd fds[DEVICE_FDS]; /* for ALSA, whose descriptors epoll may refuse */
	int fd_count;

	bool open;
	bool hide_failure; /* report the next failure as DEVICE_STARTING */
	usec_t retry_delay;
	usec_t opened_at; /* or adjusted; NEVER until the first run after that */
};

/* Returns the next multiple of DEVICE_CHECK, so that the checks of one thread share a wake-up. */
static inline usec_t device_next_check(usec_t now)
{
	return (now / DEVICE_CHECK + 1) * DEVICE_CHECK;
}

/* Initialises a device as DEVICE_OFF. Exits if memory is short, so call it at start-up. */
void device_init(struct device *device, const struct device_type *type, struct poller *poller);
void device_destroy(struct device *device);
/* Adjusts or closes the device if `settings` differ, to run with them. NULL turns it off. */
void device_configure(struct device *device, const void *settings);
/*
 * Opens the device if a try is due, and serves it. Call this when the value has changed, `due` has
 * come, or one of `fds` is ready.
 */
void device_run(struct device *device, usec_t now);

/* Sets the text that describes the device in the status. */
__attribute__((format(printf, 2, 3))) void device_describe(struct device *device,
							   const char *format, ...);
/* Sets that text to a "cause; fix" message, and evaluates to -1. */
#define device_fail(device, ...) (device_describe(device, __VA_ARGS__), -1)
