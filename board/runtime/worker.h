/* A worker is a thread that runs one device, so that a device that blocks delays nothing else. */
#pragma once

#include "board/runtime/device.h"

struct worker;

/*
 * Creates a worker, which writes to the eventfd `wake_fd` when its device's health changes. The
 * thread starts when worker_configure() first turns the device on.
 */
struct worker *worker_create(const struct device_type *type, int wake_fd);
/* Has the worker's thread call device_configure() with a copy of `settings`. */
void worker_configure(struct worker *worker, const void *settings);
/* Sends the device a value. Does nothing if the value is unchanged or the device is off. */
void worker_post(struct worker *worker, const void *value);
/*
 * Returns the device's newest health, which is valid until the next call. Call this every
 * DEVICE_CHECK, so that a hung thread is detected.
 */
const struct health *worker_health(struct worker *worker, usec_t now);
/*
 * Waits until the device has started or failed, or until `deadline`. This reads `wake_fd`, so use
 * it only at start-up.
 */
void worker_await(struct worker *worker, usec_t deadline);

/* Asks the thread to output the last value, close the device, and end. */
void worker_stop(struct worker *worker);
/*
 * Waits for a stopped worker and frees it. If it is still running at `deadline`, returns false and
 * frees nothing.
 */
bool worker_join(struct worker *worker, usec_t deadline);

/* Sets the calling thread's SCHED_FIFO priority; 0 means SCHED_OTHER. Returns false if refused. */
bool thread_set_priority(int priority);
