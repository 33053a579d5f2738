#include <string.h>

#include "common/clock.h"
#include "config/schema/preset-section.h"
#include "daemon/control/commands.h"
#include "daemon/control/internal.h"
#include "daemon/control/recent.h"
#include "daemon/control/reply.h"
#include "daemon/control/stored.h"
#include "daemon/control/top.h"

static json_t *touch_pad(struct dispatcher *dispatcher, struct connection *client,
			 const struct request *request)
{
	enum verb verb = request->command->verb;
	int pad = request->value;
	/* A client may release only a pad that it pressed itself. */
	bool ours = client->held & BIT(pad);
	enum result result = ACCEPTED;
	char message[64];

	if (pad >= dispatcher->cabinet->rules->pads) {
		snprintf(message, sizeof(message), "there is no pad %d; write 1 to %d", pad + 1,
			 dispatcher->cabinet->rules->pads);
		return make_refusal("usage", message);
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
	return reply_with_result(dispatcher, request, result);
}

static json_t *subscribe(struct connection *client, enum interest interest, json_t *first)
{
	client->interest = interest;
	json_object_set_new(first, "ok", json_true());
	return first;
}

static json_t *use_preset(struct dispatcher *dispatcher, const struct request *request)
{
	const struct presets *presets = &dispatcher->view.config->presets;
	int preset = preset_find(presets, request->argument);
	char names[PRESET_SLOTS * sizeof(*presets->name)] = NORMAL;

	if (preset > 0 || (!preset && request->event == EVENT_PRESET))
		return reply_with_result(dispatcher, request,
					 dispatch_now(dispatcher, request->event, preset));
	if (!preset)
		return make_refusal(
			"usage", "that is no preset; to clear the normal scores, use stats clear");
	if (!presets->count)
		return make_refusal(
			"usage",
			"there are no presets; add a section such as [preset kids] to simon.ini");
	for (preset = 1; preset <= presets->count; preset++)
		strcat(strcat(names, ", "), presets->name[preset]);
	return refusal_of("usage", "there is no such preset; write one of %s", names);
}

/* Returns a refusal unless the status has the value of this FIELD=VALUE. */
static json_t *check_field(const json_t *status, char *pair)
{
	const char *name = strsep(&pair, "=");
	const json_t *value = json_object_get(status, name);
	json_t *seen = pair ? json_loads(pair, JSON_DECODE_ANY, NULL) : NULL;
	/* A list is not allowed, since it would let a client guess a secret answer step by step. */
	bool is_valid = value && seen && !json_is_array(value), is_same = json_equal(value, seen);

	json_decref(seen);
	if (!is_valid)
		return make_refusal("usage",
				    "a condition names numbers or flags of the status, as in "
				    "if round=2,won=false");
	return is_same ? NULL
		       : make_refusal("ignored",
				      "the cabinet's state has changed meanwhile, so that "
				      "was not carried out; look again");
}

static json_t *check_condition(struct dispatcher *dispatcher, const struct request *request)
{
	char condition[sizeof(request->condition)], *rest = strcpy(condition, request->condition);
	json_t *status, *refusal = NULL;

	if (!*condition)
		return NULL;
	dispatch_until(dispatcher, clock_now());
	status = status_report(&dispatcher->view, NULL);
	while (rest && !refusal)
		refusal = check_field(status, strsep(&rest, ","));
	json_decref(status);
	return refusal;
}

static json_t *answer(struct dispatcher *dispatcher, struct connection *client,
		      const struct request *request)
{
	json_t *refusal;

	if (clock_now() > request->deadline)
		return make_refusal("expired", "the command was held up for too long, so it was "
					       "not carried out; send it again");
	refusal = stored_check(dispatcher, request->command->verb);
	refusal = refusal ? refusal : check_condition(dispatcher, request);
	if (refusal)
		return refusal;
	switch (request->command->verb) {
	case VERB_STATUS:
		return status_with_devices(&dispatcher->view);
	case VERB_STATS:
		return stored_stats(dispatcher, request->value);
	case VERB_TOP:
		return stored_top(dispatcher, request->value);
	case VERB_SCREEN:
		return top_for_screen(dispatcher->cabinet);
	case VERB_RECORDS:
		return stored_records(dispatcher);
	case VERB_RECENT:
		return recent_reply(&dispatcher->cabinet->records.recent,
				    status_name(&dispatcher->view));
	case VERB_RESTORE:
		return stored_restore(dispatcher, client, request->id);
	case VERB_UNDO:
		storage_request_restore(dispatcher->storage, -request->id, -1);
		return stored_report_restore(dispatcher, -request->id);
	case VERB_RESTORED:
		return stored_report_restore(dispatcher,
					     request->value ? -request->id : request->id);
	case VERB_WIN:
		return internal_win(dispatcher, request);
	case VERB_PROBLEM:
		return internal_problem(dispatcher, request);
	case VERB_CONFIG:
		return internal_config(dispatcher->loader, request->value);
	case VERB_PREVIEW:
		return internal_preview(dispatcher, request);
	case VERB_INTERVIEW:
		return internal_interview(dispatcher, client, request->argument);
	case VERB_PRESET:
		return use_preset(dispatcher, request);
	case VERB_ADDRESS:
		return internal_address(dispatcher, request->argument);
	case VERB_HOTSPOT:
		if (request->value >= HOTSPOT_STATES)
			return make_refusal("usage", "that is not a state of the hotspot");
		break;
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
	return reply_with_result(dispatcher, request,
				 dispatch_now(dispatcher, request->event, request->value));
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
