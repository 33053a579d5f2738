#include <string.h>
#include <sys/eventfd.h>

#include "board/runtime/mailbox.h"
#include "common/must.h"
#include "common/sparse.h"

void mailbox_init(struct mailbox *mailbox, size_t size, int wake_fd)
{
	pthread_mutexattr_t attributes;

	*mailbox = (struct mailbox){ .wake_fd = wake_fd, .size = size, .value = must_alloc(size) };
	/*
	 * Priority inheritance: a worker that is preempted while copying must not delay the loop.
	 */
	pthread_mutexattr_init(&attributes);
	pthread_mutexattr_setprotocol(&attributes, PTHREAD_PRIO_INHERIT);
	if (pthread_mutex_init(&mailbox->lock, &attributes) != 0)
		pthread_mutex_init(&mailbox->lock, NULL);
	pthread_mutexattr_destroy(&attributes);
}

void mailbox_destroy(struct mailbox *mailbox)
{
	pthread_mutex_destroy(&mailbox->lock);
	free(mailbox->value);
}

void mailbox_put(struct mailbox *mailbox, const void *value)
{
	/* There is one sender and only it writes the value, so it may read without the lock. */
	if (memcmp(mailbox->value, value, mailbox->size) == 0)
		return;
	pthread_mutex_lock(&mailbox->lock);
	sparse_copy(mailbox->value, value, mailbox->size);
	mailbox->full = true;
	pthread_mutex_unlock(&mailbox->lock);
	eventfd_write(mailbox->wake_fd, 1);
}

bool mailbox_take(struct mailbox *mailbox, void *value)
{
	bool full;

	pthread_mutex_lock(&mailbox->lock);
	full = mailbox->full;
	if (full)
		sparse_copy(value, mailbox->value, mailbox->size);
	mailbox->full = false;
	pthread_mutex_unlock(&mailbox->lock);
	return full;
}
