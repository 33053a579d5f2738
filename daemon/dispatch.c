/* The one way through: event, core, frame, outputs, watchers, records. */
#include <string.h>

#include "board/runtime/clock.h"
#include "board/runtime/worker.h"
#include "core/names.h"
#include "daemon/daemon.h"
#include "daemon/log.h"

void daemon_ledger(const struct daemon *daemon, struct stored_records *ledger)
{
	ledger->records = daemon->cabinet.records;
	for (int button = 0; button < BUTTON_COUNT; button++)
		ledger->button[button] = daemon->board.buttons.debouncer.contact[button].counts;
}

void daemon_store(struct daemon *daemon)
{
	daemon->stored.given = true;
	daemon_ledger(daemon, &daemon->stored.ledger);
	worker_post(daemon->storage, &daemon->stored);
}

static void tell(struct daemon *daemon, enum notice_type news)
{
	const struct game *game = &daemon->cabinet.game;
	json_t *report;

	if (daemon->options.verbose)
		log_line(LOG_DEBUG, "%s: %s, %s, round %d", notice_names[news],
			 mode_names[daemon->cabinet.mode], phase_names[game->phase], game->round);
	if (!server_has(&daemon->server, INTEREST_EVENTS))
		return;
	report = status_report(daemon, notice_names[news]);
	if (news == NOTICE_PRESS)
		json_object_set_new(report, "pad", json_integer(daemon->last_pad + 1));
	server_broadcast(&daemon->server, INTEREST_EVENTS, report);
}

enum result daemon_dispatch(struct daemon *daemon, const struct event *event)
{
	enum result result = cabinet_handle(&daemon->cabinet, event);
	/* When catching up, a frame whose time has already passed would only be a flicker. */
	bool outdated =
		event->type == EVENT_TIMER && cabinet_deadline(&daemon->cabinet).at <= event->time;

	if (!outdated)
		board_show(&daemon->board, &daemon->cabinet.frame,
			   (int)daemon->cabinet.records.volume);
	/* The light and the sound are on their way; nothing below delays them. */
	if (event->type == EVENT_PRESS)
		daemon->last_pad = event->value;
	FOR_EACH_BIT(news, cabinet_take_news(&daemon->cabinet))
		tell(daemon, (enum notice_type)news);
	if (!outdated && server_has(&daemon->server, INTEREST_FRAMES))
		server_broadcast(&daemon->server, INTEREST_FRAMES, status_frame(daemon));
	/* The buttons' counts are never worth a write of their own. */
	if (memcmp(&daemon->cabinet.records, &daemon->stored.ledger.records,
		   sizeof(struct records)) != 0)
		daemon_store(daemon);
	return result;
}

void daemon_catch_up(struct daemon *daemon, usec_t until)
{
	for (;;) {
		struct deadline deadline = cabinet_deadline(&daemon->cabinet);
		struct event event;

		if (!buttons_next(&daemon->board.buttons, MIN(until, deadline.at), &event)) {
			if (deadline.at > until)
				return;
			event = (struct event){ .type = EVENT_TIMER,
						.time = clock_now(),
						.deadline = deadline };
		}
		daemon_dispatch(daemon, &event);
	}
}

enum result daemon_send(struct daemon *daemon, enum event_type type, int value)
{
	struct event event = { .type = type, .value = value, .time = clock_now() };

	daemon_catch_up(daemon, event.time);
	return daemon_dispatch(daemon, &event);
}
