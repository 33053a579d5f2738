#include <errno.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "board/runtime/clock.h"
#include "board/runtime/mailbox.h"
#include "board/runtime/must.h"
#include "board/runtime/worker.h"

/* The letter in the `orders` mailbox. */
struct order {
	bool on;
	_Alignas(max_align_t) char settings[];
};

struct worker {
	struct mailbox orders, values, reports;
	atomic_bool stopping;
	int bell;
	int ended; /* an eventfd */

	/* The owner's */
	pthread_t thread;
	bool started;
	struct order *sent;
	struct health health;

	/* The thread's */
	struct device device;
	struct order *received;
};

bool thread_set_priority(int priority)
{
	struct sched_param parameters = { .sched_priority = priority };

	return sched_setscheduler(0, priority ? SCHED_FIFO : SCHED_OTHER, &parameters) == 0;
}

/* Waits for a descriptor or an instant. Returns how many descriptors are ready. */
static int wait_until(struct pollfd *fds, int count, usec_t deadline)
{
	usec_t left = deadline == NEVER ? 0 : deadline - clock_now();
	struct timespec timeout = clock_timespec(MAX(left, 0));

	return ppoll(fds, (nfds_t)count, deadline == NEVER ? NULL : &timeout, NULL);
}

/* Returns whether there is mail. */
static bool wait_for_work(struct worker *worker)
{
	struct device *device = &worker->device;
	struct pollfd fds[1 + DEVICE_FDS] = { { .fd = worker->bell, .events = POLLIN } };
	size_t size = (size_t)device->fd_count * sizeof(fds[0]);
	eventfd_t rings;

	memcpy(&fds[1], device->fds, size);
	wait_until(fds, 1 + device->fd_count, device->due);
	memcpy(device->fds, &fds[1], size);
	return fds[0].revents && eventfd_read(worker->bell, &rings) == 0;
}

static void *work(void *argument)
{
	struct worker *worker = argument;
	struct device *device = &worker->device;
	bool stopping = false;

	thread_set_priority(0);
	pthread_setname_np(pthread_self(), device->type->name);
	while (!stopping) {
		if (wait_for_work(worker)) {
			/* Read first, so that whatever was posted before the stop is seen. */
			stopping = atomic_load(&worker->stopping);
			if (mailbox_take(&worker->orders, worker->received))
				device_configure(device, worker->received->on
								 ? worker->received->settings
								 : NULL);
			mailbox_take(&worker->values, device->value);
		}
		if (stopping && device->health.state == DEVICE_FAILED)
			device->due = 0;
		device_run(device, clock_now());
		mailbox_put(&worker->reports, &device->health);
	}
	device_configure(device, NULL);
	eventfd_write(worker->ended, 1);
	return NULL;
}

struct worker *worker_create(const struct device_type *type, int bell)
{
	struct worker *worker = must_alloc(sizeof(*worker));
	size_t order_size = sizeof(struct order) + type->settings_size;

	worker->bell = must(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd");
	worker->ended = must(eventfd(0, EFD_CLOEXEC), "eventfd");
	worker->sent = must_alloc(order_size);
	worker->received = must_alloc(order_size);
	mailbox_init(&worker->orders, order_size, worker->bell);
	mailbox_init(&worker->values, type->value_size, worker->bell);
	mailbox_init(&worker->reports, sizeof(struct health), bell);
	device_init(&worker->device, type);
	return worker;
}

void worker_configure(struct worker *worker, const void *settings)
{
	worker->sent->on = settings;
	if (settings)
		memcpy(worker->sent->settings, settings, worker->device.type->settings_size);
	mailbox_put(&worker->orders, worker->sent);
	if (!settings || worker->started)
		return;
	worker->health.state = DEVICE_STARTING;
	worker->started = true;
	errno = pthread_create(&worker->thread, NULL, work, worker);
	must(-errno, "pthread_create");
}

void worker_post(struct worker *worker, const void *value)
{
	if (worker->sent->on)
		mailbox_put(&worker->values, value);
}

const struct health *worker_health(struct worker *worker)
{
	if (worker->started)
		mailbox_take(&worker->reports, &worker->health);
	return &worker->health;
}

void worker_stop(struct worker *worker)
{
	atomic_store(&worker->stopping, true);
	eventfd_write(worker->bell, 1);
}

bool worker_join(struct worker *worker, usec_t deadline)
{
	if (worker->started) {
		struct pollfd ended = { .fd = worker->ended, .events = POLLIN };

		if (wait_until(&ended, 1, deadline) <= 0)
			return false;
		pthread_join(worker->thread, NULL);
	}
	device_destroy(&worker->device);
	mailbox_destroy(&worker->reports);
	mailbox_destroy(&worker->values);
	mailbox_destroy(&worker->orders);
	free(worker->received);
	free(worker->sent);
	close(worker->ended);
	close(worker->bell);
	free(worker);
	return true;
}
