/* The event loop: one epoll, one timer set to the earliest deadline, and systemd's watchdog. */
#include <signal.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <sys/signalfd.h>
#include <sys/timerfd.h>
#include <systemd/sd-daemon.h>
#include <unistd.h>

#include "board/runtime/clock.h"
#include "board/runtime/must.h"
#include "daemon/daemon.h"
#include "daemon/log.h"

enum source {
	SOURCE_TIMER,
	SOURCE_SIGNALS,
	SOURCE_BELL,
	SOURCE_SOCKET,
	SOURCE_COUNT,
};

struct loop {
	struct daemon *daemon;
	int epoll;
	int fd[SOURCE_COUNT];
	usec_t armed;
	usec_t ping_period, ping_at;
	bool stopping;
};

static void open_sources(struct loop *loop)
{
	sigset_t signals;

	/* Blocked before any thread starts, so that all of them inherit the mask. */
	sigemptyset(&signals);
	sigaddset(&signals, SIGTERM);
	sigaddset(&signals, SIGINT);
	sigaddset(&signals, SIGHUP);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	signal(SIGPIPE, SIG_IGN);

	loop->epoll = must(epoll_create1(EPOLL_CLOEXEC), "epoll_create");
	loop->fd[SOURCE_TIMER] = must(timerfd_create(CLOCK_MONOTONIC, TFD_CLOEXEC), "timerfd");
	loop->fd[SOURCE_SIGNALS] =
		must(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), "signalfd");
	loop->fd[SOURCE_BELL] = must(eventfd(0, EFD_CLOEXEC | EFD_NONBLOCK), "eventfd");
}

static void watch_sources(struct loop *loop)
{
	for (int source = 0; source < SOURCE_COUNT; source++) {
		struct epoll_event event = { .events = EPOLLIN,
					     .data.u32 = (uint32_t)(BOARD_TOKENS + source) };

		must(epoll_ctl(loop->epoll, EPOLL_CTL_ADD, loop->fd[source], &event), "epoll_ctl");
	}
}

static void arm(struct loop *loop)
{
	usec_t core = cabinet_deadline(&loop->daemon->cabinet).at;
	usec_t board = board_deadline(&loop->daemon->board);
	usec_t at = MIN(MIN(core, board), loop->ping_at);
	struct itimerspec setting = { 0 };

	if (at == loop->armed)
		return;
	if (at != NEVER)
		setting.it_value = clock_timespec(MAX(at, 1));
	/* Setting the timer also clears it, so it is never read. */
	timerfd_settime(loop->fd[SOURCE_TIMER], TFD_TIMER_ABSTIME, &setting, NULL);
	loop->armed = at;
}

static void on_timer(struct loop *loop)
{
	usec_t now = clock_now();

	loop->armed = -1;
	board_tend(&loop->daemon->board, now);
	if (now >= loop->ping_at) {
		sd_notify(0, "WATCHDOG=1");
		loop->ping_at = now + loop->ping_period;
	}
}

static void on_signal(struct loop *loop)
{
	struct signalfd_siginfo signal;

	if (read(loop->fd[SOURCE_SIGNALS], &signal, sizeof(signal)) != sizeof(signal))
		return;
	if (signal.ssi_signo == SIGHUP)
		daemon_reload(loop->daemon);
	else
		loop->stopping = true;
}

static void turn(struct loop *loop)
{
	struct daemon *daemon = loop->daemon;
	struct epoll_event events[BOARD_TOKENS + SOURCE_COUNT];
	int count = epoll_wait(loop->epoll, events, LENGTH(events), -1);
	uint32_t ready = 0;
	usec_t known;

	for (int i = 0; i < count; i++) {
		if (events[i].data.u32 < BOARD_TOKENS)
			board_collect(&daemon->board, events[i].data.u32);
		else
			ready |= BIT(events[i].data.u32 - BOARD_TOKENS);
	}
	/*
	 * Time advances only as far as every edge is known: to the newest edge, or to the deadline
	 * that fired. So a late loop still puts a press and a timeout in their true order.
	 */
	known = buttons_horizon(&daemon->board.buttons);
	daemon_catch_up(daemon, ready & BIT(SOURCE_TIMER) ? MAX(known, loop->armed) : known);

	if (ready & BIT(SOURCE_TIMER))
		on_timer(loop);
	if (ready & BIT(SOURCE_SIGNALS))
		on_signal(loop);
	if (ready & BIT(SOURCE_BELL))
		eventfd_read(loop->fd[SOURCE_BELL], &(eventfd_t){ 0 });
	if (ready & BIT(SOURCE_SOCKET))
		answer_next(daemon);
	answer_for_leavers(daemon);
	daemon_follow_config(daemon);
	daemon_review(daemon);
}

int loop_run(struct daemon *daemon)
{
	struct loop loop = { .daemon = daemon, .armed = NEVER, .ping_at = NEVER };
	uint64_t watchdog;

	open_sources(&loop);
	if (!server_open(&daemon->server, daemon->options.socket))
		return EX_CANTCREAT;
	loop.fd[SOURCE_SOCKET] = daemon->server.epoll;
	watch_sources(&loop);
	if (sd_watchdog_enabled(0, &watchdog) > 0) {
		loop.ping_period = (usec_t)watchdog / 2;
		loop.ping_at = 0;
	}
	sd_notify(0, "STATUS=no faults");
	daemon_start(daemon, loop.epoll, loop.fd[SOURCE_BELL]);
	sd_notify(0, "READY=1");

	while (!loop.stopping) {
		arm(&loop);
		turn(&loop);
	}

	sd_notify(0, "STOPPING=1");
	if (!daemon_stop(daemon)) {
		log_line(LOG_WARNING, "a device is not answering; stopping without it");
		server_close(&daemon->server);
		_exit(EX_OK);
	}
	server_close(&daemon->server);
	return EX_OK;
}
