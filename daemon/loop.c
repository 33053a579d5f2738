#include <signal.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/must.h"
#include "common/signals.h"
#include "common/systemd.h"
#include "daemon/loop.h"

#define NOT_ARMED (-1)

static void on_wake(void *context)
{
	eventfd_read(((struct loop *)context)->wake_fd, &(eventfd_t){ 0 });
}

static void on_timer(void *context)
{
	struct loop *loop = context;

	loop->wakeup.deadline = loop->armed;
	loop->armed = NOT_ARMED;
}

static void on_signal(void *context)
{
	struct loop *loop = context;
	struct signalfd_siginfo signal;

	if (read(loop->signals, &signal, sizeof(signal)) != sizeof(signal))
		return;
	loop->wakeup.reload = signal.ssi_signo == SIGHUP;
	loop->wakeup.stop = signal.ssi_signo != SIGHUP;
}

static void on_socket(void *context)
{
	((struct loop *)context)->wakeup.socket = true;
}

static void watch(struct loop *loop, int fd, struct watch *watch, void (*ready)(void *))
{
	*watch = (struct watch){ ready, loop };
	must(poller_add(&loop->poller, fd, watch), "epoll_ctl");
}

void loop_open(struct loop *loop)
{
	*loop = (struct loop){
		.wake_fd = must(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd"),
		.timer = must(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC), "timerfd"),
		.signals = signals_open(),
		.armed = NOT_ARMED,
		.ping_period = systemd_watchdog() / 2,
	};
	poller_init(&loop->poller);
	watch(loop, loop->wake_fd, &loop->on_wake, on_wake);
	watch(loop, loop->timer, &loop->on_timer, on_timer);
	watch(loop, loop->signals, &loop->on_signal, on_signal);
	loop->ping_at = loop->ping_period > 0 ? 0 : NEVER;
}

void loop_watch_socket(struct loop *loop, int fd)
{
	watch(loop, fd, &loop->on_socket, on_socket);
}

static void arm(struct loop *loop, usec_t at)
{
	struct itimerspec setting = { 0 };

	if (at == loop->armed)
		return;
	if (at != NEVER)
		setting.it_value = clock_timespec(at);
	/* Setting a timerfd also clears its expiry count, so the loop never reads it. */
	timerfd_settime(loop->timer, TFD_TIMER_ABSTIME, &setting, NULL);
	loop->armed = at;
}

struct wakeup loop_wait(struct loop *loop, usec_t deadline)
{
	/* Ping the watchdog early if the loop is awake anyway, to save a wake-up later. */
	if (loop->ping_at != NEVER && clock_now() >= loop->ping_at - loop->ping_period / 2) {
		systemd_notify("WATCHDOG=1");
		loop->ping_at = clock_now() + loop->ping_period;
	}
	deadline = MIN(deadline, loop->ping_at);
	arm(loop, MAX(deadline, 1));
	loop->wakeup = (struct wakeup){ 0 };
	poller_dispatch(&loop->poller, true);
	return loop->wakeup;
}
