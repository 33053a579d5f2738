#include "tools/web/show.h"
#include "common/clock.h"
#include "protocol/public.h"

/* After a game, the screen invites the next player when the result is this old. */
#define RESULT_LENGTH SECONDS(20)

void show_forget(struct show *show)
{
	json_decref(show->status);
	json_decref(show->scores);
	show->status = show->scores = NULL;
	show->forgettings++;
	show->is_stale = true;
}

void show_hear(struct show *show, const json_t *event)
{
	static const char *const within_a_game[] = { "frame", "change", "press",
						     "turn",  "round",	"mistake" };
	bool may_change_scores = true;

	for (int i = 0; i < LENGTH(within_a_game); i++)
		may_change_scores &= !text_is(event, "event", within_a_game[i]);
	/* A game's result comes with the event of its last round, before that of its end. */
	if (may_change_scores ||
	    !json_equal(json_object_get(event, "result"), json_object_get(show->status, "result")))
		show_forget(show);
	if (!event)
		streams_end(&show->streams);
	show->is_stale = true;
}

/* A win that holds a lock open stays on the screen. */
static bool result_is_old(const json_t *status)
{
	const json_t *ended_at = json_object_get(json_object_get(status, "result"), "ended_at");

	return text_is(status, "phase", "idle") && !flag_of(status, "latched") &&
	       clock_now() > json_integer_value(ended_at) + RESULT_LENGTH;
}

json_t *show_data(struct show *show, struct channel *channel, const struct show_settings *settings,
		  const json_t *frame)
{
	unsigned forgettings = show->forgettings;
	json_t *data, *languages;

	if (!show->status) {
		/* Events are heard during a request, and may free `frame` and the kept replies. */
		json_t *status = channel_ask(channel, "status");
		json_t *scores = channel_ask(channel, "screen-scores");

		show->status = status;
		show->scores = scores;
		frame = status;
	}
	if (!flag_of(show->status, "ok")) {
		show_forget(show);
		return make_refusal("unavailable",
				    "the cabinet does not answer; wait, or switch it off and on");
	}
	frame = frame ? frame : show->status;
	data = public_show(frame, json_object_get(show->status, "setup"), show->scores);
	languages = json_pack("[ss*]", settings->language[0],
			      *settings->language[1] ? settings->language[1] : NULL);
	json_object_update_new(data, json_pack("{sb ss so}", "ok", true, "version", VERSION,
					       "languages", languages));
	if (*settings->title)
		json_object_set_new(data, "name", json_text(settings->title));
	if (result_is_old(frame))
		json_object_update_new(data, json_pack("{sn sn}", "result", "spread"));
	/* A game has ended between the two requests, so the scores may be out of date. */
	if (show->forgettings != forgettings)
		show_forget(show);
	return data;
}

void show_send(struct show *show, struct channel *channel, const struct show_settings *settings,
	       const json_t *frame)
{
	json_t *data;

	if (!show->is_stale || !show->streams.count)
		return;
	show->is_stale = false;
	data = show_data(show, channel, settings, frame);
	if (!flag_of(data, "ok"))
		streams_end(&show->streams);
	else if (!json_equal(data, show->last_sent))
		streams_send(&show->streams, data);
	json_decref(show->last_sent);
	show->last_sent = data;
}

void show_destroy(struct show *show)
{
	show_forget(show);
	json_decref(show->last_sent);
}
