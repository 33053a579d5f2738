#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/sparse.h"
#include "core/names.h"
#include "daemon/dispatch.h"

static bool history_differs(const struct records *a, const struct records *b)
{
	return memcmp(a->day, b->day, sizeof(*a->day)) != 0 || a->restores != b->restores ||
	       a->counts.meters.collections != b->counts.meters.collections ||
	       a->clears != b->clears || a->score_clears != b->score_clears ||
	       memcmp(&a->recent, &b->recent, sizeof(a->recent)) != 0;
}

void dispatch_store(struct dispatcher *dispatcher)
{
	struct cabinet *cabinet = dispatcher->cabinet;

	board_get_counts(dispatcher->board, cabinet->records.button);
	if (history_differs(storage_kept(dispatcher->storage), &cabinet->records))
		dispatcher->view.history_changed_at = clock_now();
	storage_keep_records(dispatcher->storage, &cabinet->records,
			     cabinet->records_state == RECORDS_READY);
}

void dispatch_announce(struct dispatcher *dispatcher, const struct notice *notice)
{
	const struct status *status = &dispatcher->cabinet->status;

	if (dispatcher->verbose)
		log_line(LOG_DEBUG, "%s: %s, %s, round %d", notice_names[notice->type],
			 mode_names[status->mode], phase_names[status->phase], status->round);
	if (server_has(dispatcher->server, INTEREST_EVENTS))
		server_broadcast(dispatcher->server, INTEREST_EVENTS,
				 status_notice(&dispatcher->view, notice));
}

/* Passes on what the last event has changed. */
static void pass_on(struct dispatcher *dispatcher, bool show_frame)
{
	struct cabinet *cabinet = dispatcher->cabinet;
	const struct notices *notices;

	if (show_frame)
		board_show(dispatcher->board, &cabinet->frame);
	/* The light and the sound are on their way; nothing below delays them. */
	dispatcher->deadline = cabinet_deadline(cabinet);
	notices = cabinet_notices(cabinet);
	for (int i = 0; i < notices->count; i++)
		dispatch_announce(dispatcher, &notices->item[i]);
	if (show_frame && server_has(dispatcher->server, INTEREST_FRAMES))
		server_broadcast(dispatcher->server, INTEREST_FRAMES,
				 status_frame(&dispatcher->view));
	/* The board's newest counts are not in the records, so a press alone causes no write. */
	if (memcmp(&cabinet->records, storage_kept(dispatcher->storage), RECORDS_HEAD_SIZE) != 0)
		dispatch_store(dispatcher);
}

enum result dispatch_event(struct dispatcher *dispatcher, const struct event *event)
{
	enum result result = cabinet_handle(dispatcher->cabinet, event);

	/* When catching up, a frame whose time has already passed would only be a flicker. */
	pass_on(dispatcher, event->type != EVENT_TIMER ||
				    cabinet_deadline(dispatcher->cabinet).at > event->time);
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
	struct event event = { .type = type, .value = value, .time = clock_now(), .remote = true };

	dispatch_until(dispatcher, event.time);
	return dispatch_event(dispatcher, &event);
}

void dispatch_records(struct dispatcher *dispatcher, enum event_type type)
{
	struct storage *storage = dispatcher->storage;
	struct event event = { type, storage_state(storage), clock_now(),
			       .records = storage_loaded(storage) };
	struct records *records = &dispatcher->cabinet->records, *restored = NULL;

	dispatch_until(dispatcher, event.time);
	board_get_counts(dispatcher->board, records->button);
	if (type == EVENT_RESTORE) {
		event.records = restored = sparse_duplicate(records, sizeof(*records));
		restore_apply(storage_restore(storage), restored);
	}
	cabinet_handle(dispatcher->cabinet, &event);
	free(restored);
	board_set_counts(dispatcher->board, records->button);
	dispatch_store(dispatcher);
	pass_on(dispatcher, true);
}
