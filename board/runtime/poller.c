#include <sys/epoll.h>
#include <unistd.h>

#include "board/runtime/poller.h"

/* Far more descriptors than a cabinet has, so that one epoll_wait() reports all that are ready. */
#define MAX_EVENTS 128

void poller_init(struct poller *poller)
{
	poller->epoll = -1;
}

void poller_destroy(struct poller *poller)
{
	if (poller->epoll >= 0)
		close(poller->epoll);
}

int poller_add(struct poller *poller, int fd, struct watch *watch)
{
	struct epoll_event event = { .events = EPOLLIN, .data.ptr = watch };

	if (poller->epoll < 0)
		poller->epoll = epoll_create1(EPOLL_CLOEXEC);
	return poller->epoll < 0 ? -1 : epoll_ctl(poller->epoll, EPOLL_CTL_ADD, fd, &event);
}

void poller_dispatch(struct poller *poller, bool wait)
{
	struct epoll_event events[MAX_EVENTS];
	int count = epoll_wait(poller->epoll, events, LENGTH(events), wait ? -1 : 0);

	for (int i = 0; i < count; i++) {
		const struct watch *watch = events[i].data.ptr;

		watch->ready(watch->context);
	}
}
