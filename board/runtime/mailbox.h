/*
 * Passes a value from one thread to another. A new value replaces an unread one, so the sender
 * never waits for the receiver to read.
 */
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

/* `wake_fd` is an eventfd that the caller still owns. Several mailboxes may share one. */
void mailbox_init(struct mailbox *mailbox, size_t size, int wake_fd);
void mailbox_destroy(struct mailbox *mailbox);
/* Stores a value and wakes the receiver. Does nothing if the value equals the previous one. */
void mailbox_put(struct mailbox *mailbox, const void *value);
/* Copies out the newest value. If there is no new one, returns false and does not touch `value`. */
bool mailbox_take(struct mailbox *mailbox, void *value);
