#include <errno.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdio.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "board/runtime/mailbox.h"
#include "board/runtime/worker.h"
#include "common/clock.h"
#include "common/must.h"

/* A thread is hung if one check finds it LATE_MS late, and a check HUNG_AFTER later still does. */
#define LATE_MS 1000
#define HUNG_AFTER SECONDS(3)

/* The value in the `settings` mailbox. */
struct settings_message {
	bool on;
	_Alignas(max_align_t) char settings[];
};

struct worker {
	struct mailbox settings, values, reports;
	atomic_bool stopping;
	atomic_uint due_ms; /* when the thread should wake, or last woke; see wrapping_ms() */
	int wake_fd;
	int ended; /* an eventfd, written when the thread ends */

	/* Used only by the thread that created the worker */
	pthread_t thread;
	bool started;
	struct settings_message *sent;
	struct health health, hung;
	unsigned late_due_ms; /* the last `due_ms` that a check found late */
	usec_t late_seen_at;

	/* Used only by the worker's thread */
	struct poller poller;
	struct device device;
	struct settings_message *received;
};

bool thread_set_priority(int priority)
{
	struct sched_param parameters = { .sched_priority = priority };

	return sched_setscheduler(0, priority ? SCHED_FIFO : SCHED_OTHER, &parameters) == 0;
}

/* Waits until a descriptor is ready or `deadline` comes. Returns how many are ready. */
static int wait_until(struct pollfd *fds, int count, usec_t deadline)
{
	usec_t left = deadline == NEVER ? 0 : deadline - clock_now();
	struct timespec timeout = clock_timespec(MAX(left, 0));

	return ppoll(fds, (nfds_t)count, deadline == NEVER ? NULL : &timeout, NULL);
}

/* Converts a time to 32 bits, since a Pi Zero has no 64-bit atomics. Only NEVER gives 0. */
static unsigned wrapping_ms(usec_t time)
{
	return time == NEVER ? 0 : (unsigned)(time / MS(1)) | 1;
}

/* Sleeps until the device has work. Returns true if woken by a mailbox or by worker_stop(). */
static bool wait_for_work(struct worker *worker)
{
	struct device *device = &worker->device;
	struct pollfd fds[2 + DEVICE_FDS] = { { .fd = worker->wake_fd, .events = POLLIN },
					      { .fd = worker->poller.epoll, .events = POLLIN } };
	size_t size = (size_t)device->fd_count * sizeof(fds[0]);
	eventfd_t count;

	memcpy(&fds[2], device->fds, size);
	wait_until(fds, 2 + device->fd_count, device->due);
	atomic_store(&worker->due_ms, wrapping_ms(clock_now()));
	memcpy(device->fds, &fds[2], size);
	if (fds[1].revents)
		poller_dispatch(&worker->poller, false);
	return fds[0].revents && eventfd_read(worker->wake_fd, &count) == 0;
}

static void *worker_thread(void *argument)
{
	struct worker *worker = argument;
	struct device *device = &worker->device;
	bool stopping = false;
	usec_t now;

	thread_set_priority(0);
	pthread_setname_np(pthread_self(), device->type->name);
	while (!stopping) {
		if (wait_for_work(worker)) {
			/*
			 * Read the flag before the mailboxes, to miss nothing posted before a stop.
			 */
			stopping = atomic_load(&worker->stopping);
			if (mailbox_take(&worker->settings, worker->received))
				device_configure(device, worker->received->on
								 ? worker->received->settings
								 : NULL);
			mailbox_take(&worker->values, device->value);
		}
		if (stopping && device->health.state == DEVICE_FAILED)
			device->due = 0;
		now = clock_now();
		device_run(device, now);
		atomic_store(&worker->due_ms, wrapping_ms(MAX(device->due, now)));
		mailbox_put(&worker->reports, &device->health);
	}
	device_configure(device, NULL);
	eventfd_write(worker->ended, 1);
	return NULL;
}

struct worker *worker_create(const struct device_type *type, int wake_fd)
{
	struct worker *worker = must_alloc(sizeof(*worker));
	size_t message_size = sizeof(struct settings_message) + type->settings_size;

	worker->wake_fd = must(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd");
	worker->ended = must(eventfd(0, EFD_CLOEXEC), "eventfd");
	worker->sent = must_alloc(message_size);
	worker->received = must_alloc(message_size);
	mailbox_init(&worker->settings, message_size, worker->wake_fd);
	mailbox_init(&worker->values, type->value_size, worker->wake_fd);
	mailbox_init(&worker->reports, sizeof(struct health), wake_fd);
	worker->hung.state = DEVICE_FAILED;
	snprintf(worker->hung.text, sizeof(worker->hung.text), "%s",
		 type->if_hung ? type->if_hung
			       : "a thread has stopped answering; switch the cabinet off and on");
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
	errno = pthread_create(&worker->thread, NULL, worker_thread, worker);
	must(-errno, "pthread_create");
}

void worker_post(struct worker *worker, const void *value)
{
	if (worker->sent->on)
		mailbox_put(&worker->values, value);
}

/* Two checks are needed, or a pause of the whole process would make every thread seem hung. */
static bool is_hung(struct worker *worker, usec_t now)
{
	unsigned due = atomic_load(&worker->due_ms);

	if (!due || (int)(wrapping_ms(now) - due) < LATE_MS)
		return false;
	if (due != worker->late_due_ms) {
		worker->late_due_ms = due;
		worker->late_seen_at = now;
		/* After a pause, ppoll() would first sleep for all the time that it had left. */
		eventfd_write(worker->wake_fd, 1);
	}
	return now - worker->late_seen_at >= HUNG_AFTER;
}

const struct health *worker_health(struct worker *worker, usec_t now)
{
	if (!worker->started)
		return &worker->health;
	mailbox_take(&worker->reports, &worker->health);
	return is_hung(worker, now) ? &worker->hung : &worker->health;
}

void worker_await(struct worker *worker, usec_t deadline)
{
	struct pollfd reported = { .fd = worker->reports.wake_fd, .events = POLLIN };

	while (worker_health(worker, clock_now())->state == DEVICE_STARTING &&
	       wait_until(&reported, 1, deadline) > 0)
		eventfd_read(reported.fd, &(eventfd_t){ 0 });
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
