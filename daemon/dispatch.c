#include <string.h>

#include "board/runtime/clock.h"
#include "core/names.h"
#include "daemon/dispatch.h"
#include "daemon/log.h"

void dispatch_store(struct dispatcher *dispatcher)
{
	struct stored_records stored = { .records = dispatcher->cabinet->records };

	board_get_counts(dispatcher->board, stored.button);
	storage_keep_records(dispatcher->storage, &stored);
}

static void announce(struct dispatcher *dispatcher, const struct notice *notice)
{
	const struct status *status = &dispatcher->cabinet->status;

	if (dispatcher->verbose)
		log_line(LOG_DEBUG, "%s: %s, %s, round %d", notice_names[notice->type],
			 mode_names[status->mode], phase_names[status->phase], status->round);
	if (server_has(dispatcher->server, INTEREST_EVENTS))
		server_broadcast(dispatcher->server, INTEREST_EVENTS,
				 status_notice(&dispatcher->view, notice));
}

enum result dispatch_event(struct dispatcher *dispatcher, const struct event *event)
{
	struct cabinet *cabinet = dispatcher->cabinet;
	enum result result = cabinet_handle(cabinet, event);
	/* When catching up, a frame whose time has already passed would only be a flicker. */
	bool outdated = event->type == EVENT_TIMER && cabinet_deadline(cabinet).at <= event->time;
	const struct notices *notices;

	if (!outdated)
		board_show(dispatcher->board, &cabinet->frame);
	/* The light and the sound are on their way; nothing below delays them. */
	dispatcher->deadline = cabinet_deadline(cabinet);
	notices = cabinet_notices(cabinet);
	for (int i = 0; i < notices->count; i++)
		announce(dispatcher, &notices->item[i]);
	if (!outdated && server_has(dispatcher->server, INTEREST_FRAMES))
		server_broadcast(dispatcher->server, INTEREST_FRAMES,
				 status_frame(&dispatcher->view));
	/* The buttons' counts are never worth a write of their own. */
	if (memcmp(&cabinet->records, &dispatcher->storage->value.stored.records,
		   sizeof(cabinet->records)) != 0)
		dispatch_store(dispatcher);
	return result;
}

void dispatch_until(struct dispatcher *dispatcher, usec_t until)
{
	for (;;) {
		struct deadline deadline = dispatcher->deadline;
		struct event event;

		if (!board_next_event(dispatcher->board, MIN(until, deadline.at), &event)) {
			if (deadline.at > until)
				return;
			event = (struct event){ .type = EVENT_TIMER,
						.time = clock_now(),
						.deadline = deadline };
		}
		dispatch_event(dispatcher, &event);
	}
}

enum result dispatch_now(struct dispatcher *dispatcher, enum event_type type, int value)
{
	struct event event = { .type = type, .value = value, .time = clock_now() };

	dispatch_until(dispatcher, event.time);
	return dispatch_event(dispatcher, &event);
}

void dispatch_take_up(struct dispatcher *dispatcher)
{
	struct stored_records stored = { .records = dispatcher->cabinet->records };

	board_get_counts(dispatcher->board, stored.button);
	storage_take_up(dispatcher->storage, &stored);
	board_set_counts(dispatcher->board, stored.button);
	dispatch_event(dispatcher, &(struct event){ EVENT_RECORDS, .records = &stored.records });
	dispatch_store(dispatcher);
}
