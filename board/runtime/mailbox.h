/* Hands a value from one thread to another. The newest wins, so a sender never waits. */
#pragma once

#include <pthread.h>

#include "core/base.h"

struct mailbox {
	pthread_mutex_t lock;
	int wake_fd;
	bool full;
	size_t size;
	void *value;
};

/* `wake_fd` is an eventfd, which the caller keeps. Several mailboxes may share one. */
void mailbox_init(struct mailbox *mailbox, size_t size, int wake_fd);
void mailbox_destroy(struct mailbox *mailbox);
/* Wakes the receiver only if the value differs from the one before it. */
void mailbox_put(struct mailbox *mailbox, const void *value);
/* Returns false, and leaves `value` alone, if there is nothing new. */
bool mailbox_take(struct mailbox *mailbox, void *value);
