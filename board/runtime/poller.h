/* Descriptors, each with a callback, that one thread waits on. Closing one takes it out. */
#pragma once

#include "core/base.h"

/* It must stay in place for as long as its descriptor is open. */
struct watch {
	void (*ready)(void *context);
	void *context;
};

struct poller {
	int epoll; /* -1 until it is first used */
};

void poller_init(struct poller *poller);
void poller_destroy(struct poller *poller);
/* Returns -1 with errno set. */
int poller_add(struct poller *poller, int fd, struct watch *watch);
/* Calls back for each descriptor that is readable. With `wait`, first waits for one. */
void poller_dispatch(struct poller *poller, bool wait);
