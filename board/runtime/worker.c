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

/* The value in the `settings` mailbox. */
struct setup {
	bool on;
	_Alignas(max_align_t) char settings[];
};

struct worker {
	struct mailbox settings, values, reports;
	atomic_bool stopping;
	int wake_fd;
	int ended; /* an eventfd */

	/* The owner's */
	pthread_t thread;
	bool started;
	struct setup *sent;
	struct health health;

	/* The thread's */
	struct poller poller;
	struct device device;
	struct setup *received;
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
	struct pollfd fds[2 + DEVICE_FDS] = { { .fd = worker->wake_fd, .events = POLLIN },
					      { .fd = worker->poller.epoll, .events = POLLIN } };
	size_t size = (size_t)device->fd_count * sizeof(fds[0]);
	eventfd_t count;

	memcpy(&fds[2], device->fds, size);
	wait_until(fds, 2 + device->fd_count, device->due);
	memcpy(device->fds, &fds[2], size);
	if (fds[1].revents)
		poller_dispatch(&worker->poller, false);
	return fds[0].revents && eventfd_read(worker->wake_fd, &count) == 0;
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
			if (mailbox_take(&worker->settings, worker->received))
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

struct worker *worker_create(const struct device_type *type, int wake_fd)
{
	struct worker *worker = must_alloc(sizeof(*worker));
	size_t setup_size = sizeof(struct setup) + type->settings_size;

	worker->wake_fd = must(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd");
	worker->ended = must(eventfd(0, EFD_CLOEXEC), "eventfd");
	worker->sent = must_alloc(setup_size);
	worker->received = must_alloc(setup_size);
	mailbox_init(&worker->settings, setup_size, worker->wake_fd);
	mailbox_init(&worker->values, type->value_size, worker->wake_fd);
	mailbox_init(&worker->reports, sizeof(struct health), wake_fd);
	poller_init(&worker->poller);
	device_init(&worker->device, type, &worker->poller);
	return worker;
}

void worker_configure(struct worker *worker, const void *settings)
{
	worker->sent->on = settings;
	if (settings)
		memcpy(worker->sent->settings, settings, worker->device.type->settings_size);
	mailbox_put(&worker->settings, worker->sent);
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
	eventfd_write(worker->wake_fd, 1);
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
	poller_destroy(&worker->poller);
	mailbox_destroy(&worker->reports);
	mailbox_destroy(&worker->values);
	mailbox_destroy(&worker->settings);
	free(worker->received);
	free(worker->sent);
	close(worker->ended);
	close(worker->wake_fd);
	free(worker);
	return true;
}
