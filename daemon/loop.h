/* The daemon's event loop: one epoll, one timer, signals and systemd's watchdog. */
#pragma once

#include "board/runtime/poller.h"

struct wakeup {
	usec_t deadline; /* the deadline that has expired, or 0 */
	bool socket, reload, stop;
};

struct loop {
	struct poller poller; /* the board adds its own descriptors */
	int wake_fd;	      /* an eventfd through which workers wake the loop */

	int timer, signals;
	struct watch on_wake, on_timer, on_signal, on_socket;
	usec_t armed;
	usec_t ping_period, ping_at;
	struct wakeup wakeup;
};

/* Opens the loop. Call it before any thread starts, so that all inherit the blocked signals. */
void loop_open(struct loop *loop);
void loop_watch_socket(struct loop *loop, int fd);
/* Sleeps until `deadline` or until anything happens, and runs the poller's callbacks. */
struct wakeup loop_wait(struct loop *loop, usec_t deadline);
