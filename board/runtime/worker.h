/* A thread that runs one device, so that whatever blocks there blocks nothing else. */
#pragma once

#include "board/runtime/device.h"

struct worker;

/* `wake_fd` is an eventfd, written when the health changes. The thread starts with first use. */
struct worker *worker_create(const struct device_type *type, int wake_fd);
/* As device_configure(). */
void worker_configure(struct worker *worker, const void *settings);
/* The value that it has already costs no wake-up. One that is off takes no value. */
void worker_post(struct worker *worker, const void *value);
/* The newest report, valid until the next call. Ask each DEVICE_CHECK, to find a hung thread. */
const struct health *worker_health(struct worker *worker, usec_t now);
/* At start-up: waits until it has started or failed, and takes what is written to `wake_fd`. */
void worker_await(struct worker *worker, usec_t deadline);

/* Asks it to show the last value, close, and end. */
void worker_stop(struct worker *worker);
/* Frees a stopped worker. Returns false, and leaves it be, if it is still stuck at `deadline`. */
bool worker_join(struct worker *worker, usec_t deadline);

/* Asks for SCHED_FIFO for this thread, or gives it up with 0. A refusal is harmless. */
bool thread_set_priority(int priority);
