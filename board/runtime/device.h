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
/* A device is looked at, or told again what to show, at least this often. */
#define DEVICE_CHECK SECONDS(4)
#define DEVICE_RETRY_FIRST MS(100)
/* From `serve`: some of it has failed, and it stays open for the sake of the rest. */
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
	bool unchecked;	      /* it only listens, so nothing would tell that it has failed */
	bool optional;	      /* its failure is no fault */
	struct parts working; /* in spite of a failure */
	int underruns;
	usec_t latency;		     /* of its queue, if it has one */
	char text[HEALTH_TEXT_SIZE]; /* what it is, or what is wrong and how to fix it */
};

struct device;

struct device_type {
	const char *name;
	size_t settings_size, value_size, state_size;

	/* These return 0, or what device_fail() returns. `open` and `close` may be NULL. */
	int (*open)(struct device *device);
	/* Shows the value. Sets `due` or `fds` if it must be called again with no new one. */
	int (*serve)(struct device *device, usec_t now);
	/* Leaves outputs inactive. Also undoes an `open` that failed part of the way. */
	void (*close)(struct device *device);
	const char *if_hung; /* the cause and the fix, for when its thread stops answering */
};

struct device {
	const struct device_type *type;
	struct poller *poller; /* its thread's; a callback sets `due` to be served */
	void *settings;
	void *value;
	void *state; /* the type's own; zeroed before each `open` */

	struct health health;
	usec_t due;
	struct pollfd fds[DEVICE_FDS]; /* for ALSA, whose descriptors epoll may refuse */
	int fd_count;

	bool open;
	bool hide_failure;
	usec_t retry_delay;
	usec_t opened_at;
};

/* Checks are on one grid, so that those of one thread share a wake-up. */
static inline usec_t device_next_check(usec_t now)
{
	return (now / DEVICE_CHECK + 1) * DEVICE_CHECK;
}

/* Starts as DEVICE_OFF. Exits if memory is short, so call it at start-up. */
void device_init(struct device *device, const struct device_type *type, struct poller *poller);
void device_destroy(struct device *device);
/* NULL turns it off. The settings that it already has leave it undisturbed. */
void device_configure(struct device *device, const void *settings);
/* Call when the value has changed, `due` has come or one of `fds` is ready. */
void device_run(struct device *device, usec_t now);

/* Says what the device is, for the status. */
__attribute__((format(printf, 2, 3))) void device_describe(struct device *device,
							   const char *format, ...);
/* Says what is wrong and how to fix it, and yields -1. */
#define device_fail(device, ...) (device_describe(device, __VA_ARGS__), -1)
