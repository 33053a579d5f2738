#include <arpa/inet.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/clock.h"
#include "common/file.h"
#include "common/sparse.h"
#include "config/schema/preset-section.h"
#include "daemon/control/commands.h"
#include "daemon/control/recent.h"
#include "daemon/control/setup.h"
#include "daemon/control/top.h"
#include "protocol/obstacles.h"
#include "records/days.h"
#include "records/records.h"

#define PREVIEW_TIMEOUT SECONDS(60)
#define NO_RECORDS "the stored records cannot be read; clear the fault E6 first"

static json_t *refuse_for_obstacle(const char *error, enum result result)
{
	char message[160];
	json_t *refusal;

	snprintf(message, sizeof(message), "%s; %s", obstacle_table[result].cause,
		 obstacle_table[result].fix_by_command);
	refusal = make_refusal(error, message);
	json_object_set_new(refusal, "obstacle", json_string(obstacle_table[result].name));
	return refusal;
}

static json_t *reply(struct dispatcher *dispatcher, const struct request *request,
		     enum result result)
{
	static const char *const reasons[RESULT_COUNT] = {
		[IGNORED_NO_RECORDS] = NO_RECORDS,
		[IGNORED_TOO_SOON] = "a game or round has only just ended; wait a moment",
		[IGNORED_HELD] = "that pad is already down; release it first",
		[IGNORED_NOT_OFFERED] = "that game is not on offer; add it to [cabinet] games",
		[IGNORED_SWITCH_CLOSED] = "the service switch is closed; open it",
		[IGNORED_RELAY_NOISE] = "a relay has just switched; try again",
		[IGNORED_PAID] = "a paid game cannot be restarted; finish it, or use interrupt",
		[IGNORED_NO_CLOCK] =
			"the time of day is not known; set the clock and the time zone",
		[IGNORED_TIME_PASSED] =
			"that time has passed today; give a later one, by the 24-hour clock",
	};
	const struct status *status = &dispatcher->cabinet->status;
	bool playing = game_in_progress(&dispatcher->cabinet->game);
	char message[160];

	if (result == ACCEPTED)
		return status_report(&dispatcher->view, NULL);
	if (result == IGNORED_NO_RECORDS && status->records == RECORDS_LOADING)
		result = IGNORED_LOADING;
	if (obstacle_table[result].name)
		return refuse_for_obstacle("ignored", result);
	if (reasons[result])
		return make_refusal("ignored", reasons[result]);
	if (request->command->argument == ARGUMENT_PAD)
		return make_refusal("ignored", playing ? "wait for your turn"
						       : "no game is being played; start one");
	snprintf(message, sizeof(message), "%s does nothing %s in %s", request->command->name,
		 playing ? "at this point" : "between games", catalog_game(status->game)->name);
	return make_refusal("ignored", message);
}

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
	return reply(dispatcher, request, result);
}

static json_t *subscribe(struct connection *client, enum interest interest, json_t *first)
{
	client->interest = interest;
	json_object_set_new(first, "ok", json_true());
	return first;
}

/* Returns a copy that has the board's newest counts. The caller frees it. */
static struct records *newest_records(const struct dispatcher *dispatcher)
{
	struct records *records = sparse_duplicate(&dispatcher->cabinet->records, sizeof(*records));

	board_get_counts(dispatcher->board, records->button);
	return records;
}

static json_t *stats(struct dispatcher *dispatcher, bool clear)
{
	struct records *records;
	json_t *stats;

	if (clear)
		dispatch_records(dispatcher, EVENT_CLEAR_STATS);
	records = newest_records(dispatcher);
	stats = status_stats(&dispatcher->view, records);
	free(records);
	return stats;
}

/* The history is too long for a reply, so the client is told where to read the rest. */
static json_t *records(struct dispatcher *dispatcher)
{
	const struct records *records = &dispatcher->cabinet->records;
	struct records *newest;
	const struct config *config = dispatcher->view.config;
	int minute = dispatcher->cabinet->till.minute;
	json_t *totals, *days;

	if (restore_is_busy(storage_restore(dispatcher->storage)))
		return json_pack("{sb ss ss sb}", "ok", false, "error", "unavailable", "message",
				 "a backup is being restored; try again when it has finished",
				 "restoring", true);
	totals = json_object();
	newest = newest_records(dispatcher);
	records_to_json(totals, newest);
	free(newest);
	days = json_array();
	for (int age = RECENT_DAYS - 1; age >= 0; age--) {
		if (records->day[age].id)
			json_array_append_new(days, day_to_json(&records->day[age]));
	}
	return json_pack("{sb so ss? ss so? so so sI so}", "ok", true, "name",
			 status_name(&dispatcher->view), "date",
			 minute ? date_text(minute / MINUTES_A_DAY, (char[DATE_SIZE]){ 0 }) : NULL,
			 "csv", config->csv == CSV_SEMICOLON ? "semicolon" : "comma", "coin_value",
			 setup_coin_value(config), "folder",
			 json_text(storage_folder(dispatcher->storage)), "records", totals,
			 "last_request", (json_int_t)records->restore_id[0], "days", days);
}

static json_t *top(struct dispatcher *dispatcher, bool clear)
{
	const struct cabinet *cabinet = dispatcher->cabinet;
	json_t *lists = json_pack("{sb}", "ok", true);

	if (clear)
		dispatch_now(dispatcher, EVENT_CLEAR_TOPS, 0);
	json_object_update_new(lists,
			       top_describe(cabinet, cabinet->game.id, cabinet->choice.scoreboard));
	return lists;
}

static json_t *report_restore(struct dispatcher *dispatcher, int64_t id)
{
	static const char *const errors[] = { [RESTORE_UNFINISHED] = "unfinished",
					      [RESTORE_REFUSED] = "ignored",
					      [RESTORE_BAD_BACKUP] = "bad backup" };
	const char *problem;
	enum restore_result result = restore_result(storage_restore(dispatcher->storage), id,
						    &dispatcher->cabinet->records, &problem);

	if (result != RESTORE_DONE)
		return make_refusal(errors[result], problem);
	return json_pack("{sb sI}", "ok", true, id < 0 ? "undone" : "restored",
			 (json_int_t)llabs(id));
}

static json_t *restore(struct dispatcher *dispatcher, struct connection *client, int64_t id)
{
	if (client->file < 0)
		return make_refusal("usage",
				    "no open file came with it; use simonctl restore FILE");
	storage_request_restore(dispatcher->storage, id, client->file);
	client->file = -1;
	return report_restore(dispatcher, id);
}

static json_t *follow_win(struct dispatcher *dispatcher, const struct request *request)
{
	const struct cabinet *cabinet = dispatcher->cabinet;
	/* The answer to a call may come after the Reset, but the call itself may not. */
	int64_t id = request->event == EVENT_CLAIM_WIN ? cabinet->status.win_id
						       : cabinet->records.overrides.win_id;

	if (request->id == id)
		return reply(dispatcher, request, dispatch_now(dispatcher, request->event, 0));
	if (cabinet->records_state != RECORDS_READY)
		return make_refusal("unavailable", NO_RECORDS);
	return make_refusal("ignored", "that win no longer stands");
}

static json_t *note_problem(struct dispatcher *dispatcher, const struct request *request)
{
	char *problem = dispatcher->view.problem[request->value];

	if (strcmp(problem, request->argument) != 0) {
		strcpy(problem, request->argument);
		dispatch_announce(dispatcher, &(struct notice){ NOTICE_WARNING, NO_PAD });
	}
	return reply(dispatcher, request, ACCEPTED);
}

/* Says which file was last read, and whether its settings are still waiting to be put in force. */
static json_t *report_config(struct loader *loader, bool reload)
{
	json_t *sounds = json_array();

	for (int clip = 0; clip < CLIP_COUNT; clip++) {
		if (*loader->config.board.sound_file[clip])
			json_array_append_new(sounds,
					      json_text(loader->config.board.sound_file[clip]));
	}
	if (reload)
		loader_reload(loader);
	return json_pack("{sb so sI sb sb ss?}", "ok", true, "sounds", sounds, "revision",
			 (json_int_t)loader->reading.revision, "refused",
			 loader->reading.result != CONFIG_GOOD, "waits", loader->pending,
			 "waits_until", loader->waits_until);
}

static json_t *preview(struct dispatcher *dispatcher, const struct request *request)
{
	struct preview *wanted = &dispatcher->preview;

	if (game_in_progress(&dispatcher->cabinet->game))
		return make_refusal("ignored", "a game is being played; try again when it is over");
	snprintf(wanted->path, sizeof(wanted->path), "%.255s", request->argument);
	wanted->id++;
	wanted->expires = clock_now() + PREVIEW_TIMEOUT;
	return reply(dispatcher, request, ACCEPTED);
}

static json_t *interview(struct dispatcher *dispatcher, struct connection *client, const char *task)
{
	int fd = client->file;
	json_t *reply = NULL;

	client->file = -1;
	if (fd < 0)
		reply = make_refusal("usage", "no socket came with it; use the console");
	else if (dispatcher->loan.child)
		reply = make_refusal("ignored",
				     "another phone is finding or trying the wiring; finish "
				     "there, or close that page and wait 15 seconds");
	else if (!cabinet_at_rest(dispatcher->cabinet))
		reply = make_refusal("ignored",
				     "a game, a win or a payout is going on; wait for its "
				     "end, or use Reset under Operate");
	else if (!loan_begin(&dispatcher->loan, task, fd))
		reply = refusal_of("unavailable", "the set-up cannot start: %s; switch off and on",
				   strerror(errno));
	file_close(fd, 0);
	return reply ? reply : json_pack("{sb}", "ok", true);
}

/* The reply tells simon-wifi when staff last asked for the hotspot. */
static json_t *note_address(struct dispatcher *dispatcher, const char *text)
{
	struct in_addr address = { 0 };

	inet_pton(AF_INET, text, &address);
	dispatch_now(dispatcher, EVENT_ADDRESS, (int)ntohl(address.s_addr));
	return json_pack("{sb sI}", "ok", true, "hotspot_asked_at",
			 (json_int_t)dispatcher->cabinet->service.hotspot_asked_at);
}

static json_t *use_preset(struct dispatcher *dispatcher, const struct request *request)
{
	const struct presets *presets = &dispatcher->view.config->presets;
	int preset = preset_find(presets, request->argument);
	char names[PRESET_SLOTS * sizeof(*presets->name)] = NORMAL;

	if (preset > 0 || (!preset && request->event == EVENT_PRESET))
		return reply(dispatcher, request, dispatch_now(dispatcher, request->event, preset));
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

/* Returns a refusal if a request needs the stored records and they are missing, or else NULL. */
static json_t *check_records(const struct dispatcher *dispatcher, enum verb verb)
{
	bool uses_folder = verb == VERB_RECORDS || verb == VERB_RESTORE || verb == VERB_UNDO;
	enum records_state state = dispatcher->cabinet->records_state;

	if (!uses_folder && verb != VERB_STATS && verb != VERB_TOP && verb != VERB_SCREEN &&
	    verb != VERB_RECENT && verb != VERB_RESTORED)
		return NULL;
	if (state == RECORDS_LOADING)
		return refuse_for_obstacle("unavailable", IGNORED_LOADING);
	if (state != RECORDS_READY || (uses_folder && !storage_folder(dispatcher->storage)))
		return make_refusal("unavailable", NO_RECORDS);
	return NULL;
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
	refusal = check_records(dispatcher, request->command->verb);
	refusal = refusal ? refusal : check_condition(dispatcher, request);
	if (refusal)
		return refusal;
	switch (request->command->verb) {
	case VERB_STATUS:
		return status_with_devices(&dispatcher->view);
	case VERB_STATS:
		return stats(dispatcher, request->value);
	case VERB_TOP:
		return top(dispatcher, request->value);
	case VERB_SCREEN:
		return top_for_screen(dispatcher->cabinet);
	case VERB_RECORDS:
		return records(dispatcher);
	case VERB_RECENT:
		return recent_reply(&dispatcher->cabinet->records.recent,
				    status_name(&dispatcher->view));
	case VERB_RESTORE:
		return restore(dispatcher, client, request->id);
	case VERB_UNDO:
		storage_request_restore(dispatcher->storage, -request->id, -1);
		return report_restore(dispatcher, -request->id);
	case VERB_RESTORED:
		return report_restore(dispatcher, request->value ? -request->id : request->id);
	case VERB_WIN:
		return follow_win(dispatcher, request);
	case VERB_PROBLEM:
		return note_problem(dispatcher, request);
	case VERB_CONFIG:
		return report_config(dispatcher->loader, request->value);
	case VERB_PREVIEW:
		return preview(dispatcher, request);
	case VERB_INTERVIEW:
		return interview(dispatcher, client, request->argument);
	case VERB_PRESET:
		return use_preset(dispatcher, request);
	case VERB_ADDRESS:
		return note_address(dispatcher, request->argument);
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
