#include <arpa/inet.h>
#include <errno.h>
#include <string.h>

#include "common/clock.h"
#include "common/file.h"
#include "daemon/control/internal.h"
#include "daemon/control/reply.h"

#define PREVIEW_TIMEOUT SECONDS(60)

json_t *internal_win(struct dispatcher *dispatcher, const struct request *request)
{
	const struct cabinet *cabinet = dispatcher->cabinet;
	/* The answer to a call may come after the Reset, but the call itself may not. */
	int64_t id = request->event == EVENT_CLAIM_WIN ? cabinet->status.win_id
						       : cabinet->records.overrides.win_id;

	if (request->id == id)
		return reply_with_result(dispatcher, request,
					 dispatch_now(dispatcher, request->event, 0));
	if (cabinet->records_state != RECORDS_READY)
		return make_refusal("unavailable", NO_RECORDS);
	return make_refusal("ignored", "that win no longer stands");
}

json_t *internal_problem(struct dispatcher *dispatcher, const struct request *request)
{
	char *problem = dispatcher->view.problem[request->value];

	if (strcmp(problem, request->argument) != 0) {
		strcpy(problem, request->argument);
		dispatch_announce(dispatcher, &(struct notice){ NOTICE_WARNING, NO_PAD });
	}
	return reply_with_result(dispatcher, request, ACCEPTED);
}

json_t *internal_config(struct loader *loader, bool reload)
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

json_t *internal_preview(struct dispatcher *dispatcher, const struct request *request)
{
	struct preview *wanted = &dispatcher->preview;

	if (game_in_progress(&dispatcher->cabinet->game))
		return make_refusal("ignored", "a game is being played; try again when it is over");
	snprintf(wanted->path, sizeof(wanted->path), "%.255s", request->argument);
	wanted->id++;
	wanted->expires = clock_now() + PREVIEW_TIMEOUT;
	return reply_with_result(dispatcher, request, ACCEPTED);
}

json_t *internal_interview(struct dispatcher *dispatcher, struct connection *client,
			   const char *task)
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

json_t *internal_address(struct dispatcher *dispatcher, const char *text)
{
	struct in_addr address = { 0 };

	inet_pton(AF_INET, text, &address);
	dispatch_now(dispatcher, EVENT_ADDRESS, (int)ntohl(address.s_addr));
	return json_pack("{sb sI}", "ok", true, "hotspot_asked_at",
			 (json_int_t)dispatcher->cabinet->service.hotspot_asked_at);
}
