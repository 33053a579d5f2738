/* A set of descriptors with callbacks, for one thread. Closing a descriptor removes it. */
#pragma once

#include "core/base.h"

/* A callback. The poller keeps a pointer to it, so it must live until its descriptor is closed. */
struct watch {
	void (*ready)(void *context);
	void *context;
};

struct poller {
	int epoll; /* -1 until the first poller_add() */
};

void poller_init(struct poller *poller);
void poller_destroy(struct poller *poller);
/* Watches `fd` for input. On failure, returns -1 with errno set. */
int poller_add(struct poller *poller, int fd, struct watch *watch);
/* Runs the callback of each readable descriptor. With `wait`, first waits until there is one. */
void poller_dispatch(struct poller *poller, bool wait);
