/* Hands a value from one thread to another. The newest wins, so a sender never waits. */
#pragma once

#include <pthread.h>

#include "core/base.h"

struct mailbox {
	pthread_mutex_t lock;
	int bell;
	bool full;
	size_t size;
	void *letter;
};

/* `bell` is an eventfd, which the caller keeps. Several mailboxes may share one. */
void mailbox_init(struct mailbox *mailbox, size_t size, int bell);
void mailbox_destroy(struct mailbox *mailbox);
/* Rings only if the letter differs from the one before it. */
void mailbox_put(struct mailbox *mailbox, const void *letter);
/* Returns false, and leaves `letter` alone, if there is nothing new. */
bool mailbox_take(struct mailbox *mailbox, void *letter);
