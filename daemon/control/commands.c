/* Carries out the socket's requests. */
#include "core/names.h"
#include "daemon/daemon.h"

static json_t *reply(struct daemon *daemon, const struct request *request, enum result result)
{
	static const char *const reasons[RESULT_COUNT] = {
		[IGNORED_TOO_SOON] = "a game or round has only just ended; wait, or use start",
		[IGNORED_HELD] = "that pad is already down; release it first",
		[IGNORED_NOT_OFFERED] = "that game is not on offer; add it to [cabinet] games",
		[IGNORED_ASLEEP] = "the cabinet is asleep; use wake",
		[IGNORED_IN_SERVICE] = "the cabinet is in service mode; use service off",
		[IGNORED_SWITCH_CLOSED] = "the service switch is closed; open it",
		[IGNORED_RELAY_NOISE] = "the win output has just switched; try again",
		[IGNORED_LATCHED] = "the win is latched; use reset",
		[IGNORED_STUCK] = "a pad is stuck; free it",
		[IGNORED_OUT_OF_ORDER] = "no paid game starts while E2 is raised; see status",
		[IGNORED_NO_CREDIT] = "there is not enough credit; insert a coin, or use coin",
		[IGNORED_PAID] = "a paid game cannot be restarted; finish it, or use interrupt",
	};
	const struct game *game = &daemon->cabinet.game;
	char message[160];

	if (result == ACCEPTED)
		return status_report(daemon, NULL);
	snprintf(message, sizeof(message), "%s does not accept %s in phase %s",
		 game_type(game)->name, request->command->word, phase_names[game->phase]);
	return server_refusal("ignored", reasons[result] ? reasons[result] : message);
}

static json_t *touch_pad(struct daemon *daemon, struct client *client,
			 const struct request *request)
{
	enum verb verb = request->command->verb;
	int pad = request->value;
	/* A client lets go only of what it pressed itself. */
	bool ours = client->held & BIT(pad);
	enum result result = ACCEPTED;
	char message[64];

	if (pad >= daemon->config.rules.pads) {
		snprintf(message, sizeof(message), "there is no pad %d; write 1 to %d", pad + 1,
			 daemon->config.rules.pads);
		return server_refusal("usage", message);
	}
	if (verb != VERB_RELEASE) {
		result = daemon_send(daemon, EVENT_PRESS, pad);
		ours = result != IGNORED_HELD;
	}
	if (ours && verb == VERB_PRESS && client->fd >= 0) {
		client->held |= BIT(pad);
	} else if (ours) {
		client->held &= ~BIT(pad);
		daemon_send(daemon, EVENT_RELEASE, pad);
	}
	return reply(daemon, request, result);
}

static json_t *subscribe(struct client *client, enum interest interest, json_t *first)
{
	client->interest = interest;
	json_object_set_new(first, "ok", json_true());
	return first;
}

static void clear_stats(struct daemon *daemon)
{
	for (int button = 0; button < BUTTON_COUNT; button++)
		daemon->board.buttons.debouncer.contact[button].counts =
			(struct contact_counts){ 0 };
	daemon_send(daemon, EVENT_CLEAR_STATS, 0);
	daemon_store(daemon);
}

static json_t *answer(struct daemon *daemon, struct client *client, const struct request *request)
{
	switch (request->command->verb) {
	case VERB_STATUS:
		return status_in_full(daemon);
	case VERB_STATS:
		if (request->value)
			clear_stats(daemon);
		return status_stats(daemon);
	case VERB_WATCH:
		return subscribe(client, INTEREST_EVENTS, status_report(daemon, "status"));
	case VERB_FRAMES:
		return subscribe(client, INTEREST_FRAMES, status_frame(daemon));
	case VERB_TAP:
	case VERB_PRESS:
	case VERB_RELEASE:
		return touch_pad(daemon, client, request);
	case VERB_EVENT:
		break;
	}
	return reply(daemon, request, daemon_send(daemon, request->event, request->value));
}

void answer_next(struct daemon *daemon)
{
	struct request request;
	struct client *client = server_next(&daemon->server, &request);

	if (client)
		server_send(&daemon->server, client, answer(daemon, client, &request));
}

void answer_for_leavers(struct daemon *daemon)
{
	uint32_t *pads = &daemon->server.abandoned;

	/* Telling of one release can drop another client, and so add to the set. */
	while (*pads) {
		int pad = __builtin_ctz(*pads);

		*pads &= ~BIT(pad);
		daemon_send(daemon, EVENT_RELEASE, pad);
	}
}
