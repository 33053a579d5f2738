#include "daemon/control/commands.h"
#include "core/names.h"
#include "daemon/storage/days.h"

static json_t *reply(struct dispatcher *dispatcher, const struct request *request,
		     enum result result)
{
	static const char *const reasons[RESULT_COUNT] = {
		[IGNORED_TOO_SOON] = "a game or round has only just ended; wait, or use start",
		[IGNORED_HELD] = "that pad is already down; release it first",
		[IGNORED_NOT_OFFERED] = "that game is not on offer; add it to [cabinet] games",
		[IGNORED_ASLEEP] = "the cabinet is asleep; use wake",
		[IGNORED_DISABLED] = "the cabinet is disabled; use enable",
		[IGNORED_IN_SERVICE] = "the cabinet is in service mode; use service off",
		[IGNORED_SWITCH_CLOSED] = "the service switch is closed; open it",
		[IGNORED_RELAY_NOISE] = "a relay has just switched; try again",
		[IGNORED_LATCHED] = "the win is latched; use reset",
		[IGNORED_STUCK] = "a pad is stuck; free it",
		[IGNORED_OUT_OF_ORDER] =
			"a button, lamp or output that the game needs is lost; see status",
		[IGNORED_NO_CREDIT] = "there is not enough credit; insert a coin, or use coin",
		[IGNORED_PAID] = "a paid game cannot be restarted; finish it, or use interrupt",
	};
	const struct status *status = &dispatcher->cabinet->status;
	char message[160];

	if (result == ACCEPTED)
		return status_report(&dispatcher->view, NULL);
	snprintf(message, sizeof(message), "%s does not accept %s in phase %s",
		 catalog_game(status->game)->name, request->command->name,
		 phase_names[status->phase]);
	return server_refusal("ignored", reasons[result] ? reasons[result] : message);
}

static json_t *touch_pad(struct dispatcher *dispatcher, struct connection *client,
			 const struct request *request)
{
	enum verb verb = request->command->verb;
	int pad = request->value;
	/* A client lets go only of what it pressed itself. */
	bool ours = client->held & BIT(pad);
	enum result result = ACCEPTED;
	char message[64];

	if (pad >= dispatcher->cabinet->rules->pads) {
		snprintf(message, sizeof(message), "there is no pad %d; write 1 to %d", pad + 1,
			 dispatcher->cabinet->rules->pads);
		return server_refusal("usage", message);
	}
	if (verb != VERB_RELEASE) {
		result = dispatch_now(dispatcher, EVENT_PRESS, pad);
		ours = result != IGNORED_HELD;
	}
	if (ours && verb == VERB_PRESS) {
		client->held |= BIT(pad);
	} else if (ours) {
		client->held &= ~BIT(pad);
		dispatch_now(dispatcher, EVENT_RELEASE, pad);
	}
	return reply(dispatcher, request, result);
}

static json_t *subscribe(struct connection *client, enum interest interest, json_t *first)
{
	client->interest = interest;
	json_object_set_new(first, "ok", json_true());
	return first;
}

static json_t *stats(struct dispatcher *dispatcher, bool clear)
{
	struct contact_counts counts[BUTTON_COUNT] = { 0 };

	if (clear) {
		board_set_counts(dispatcher->board, counts);
		dispatch_now(dispatcher, EVENT_CLEAR_STATS, 0);
		dispatch_store(dispatcher);
	}
	board_get_counts(dispatcher->board, counts);
	return status_stats(&dispatcher->view, counts);
}

/* The history is too long for a reply, so the client is told where to read the rest. */
static json_t *records(struct dispatcher *dispatcher)
{
	struct stored_records stored = { .records = dispatcher->cabinet->records };
	json_t *totals = json_object(), *days = json_array();

	board_get_counts(dispatcher->board, stored.button);
	records_to_json(totals, &stored, 0);
	for (int age = RECENT_DAYS - 1; age >= 0; age--) {
		if (stored.records.day[age].id)
			json_array_append_new(days, day_to_json(&stored.records.day[age]));
	}
	return json_pack("{sb so so so}", "ok", true, "folder",
			 json_text(dispatcher->storage->folder), "records", totals, "days", days);
}

static bool lacks_records(const struct saver_finding *finding, const struct request *request)
{
	enum verb verb = request->command->verb;

	/* A total that is set now would have the stored one added to it later. */
	if (request->command->argument == ARGUMENT_COUNT)
		return !finding->ever_read;
	return !finding->readable &&
	       (verb == VERB_RECORDS || (verb == VERB_STATS && request->value));
}

static json_t *answer(struct dispatcher *dispatcher, struct connection *client,
		      const struct request *request)
{
	if (lacks_records(&dispatcher->storage->finding, request))
		return server_refusal("ignored", "the stored records cannot be read; see status");
	switch (request->command->verb) {
	case VERB_STATUS:
		return status_with_devices(&dispatcher->view);
	case VERB_STATS:
		return stats(dispatcher, request->value);
	case VERB_RECORDS:
		return records(dispatcher);
	case VERB_WATCH:
		return subscribe(client, INTEREST_EVENTS,
				 status_report(&dispatcher->view, "status"));
	case VERB_FRAMES:
		return subscribe(client, INTEREST_FRAMES, status_frame(&dispatcher->view));
	case VERB_TAP:
	case VERB_PRESS:
	case VERB_RELEASE:
		return touch_pad(dispatcher, client, request);
	case VERB_EVENT:
		break;
	}
	return reply(dispatcher, request, dispatch_now(dispatcher, request->event, request->value));
}

void commands_serve(struct dispatcher *dispatcher)
{
	struct request request;
	struct connection *client = server_next(dispatcher->server, &request);

	if (client)
		server_send(client, answer(dispatcher, client, &request));
}

void commands_release_abandoned(struct dispatcher *dispatcher)
{
	uint32_t *pads = &dispatcher->server->abandoned;

	FOR_EACH_BIT(pad, *pads)
		dispatch_now(dispatcher, EVENT_RELEASE, pad);
	*pads = 0;
}
