#include <inttypes.h>
#include <string.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/must.h"
#include "core/names.h"
#include "tools/web/callbacks.h"

#define CONNECT_TIMEOUT_MS 3000L
#define TIMEOUT_MS 10000L
#define MAX_TRIES 3
#define RETRY_DELAY SECONDS(1)
#define MAX_CALLS_PER_RECEIVER 16
/* A win waits this long for the calls before it. Those that are left are then dropped. */
#define WIN_WAIT SECONDS(2)
#define CHECK_RECEIVER "check the URL, and that the receiver is running"

void callbacks_init(struct callbacks *callbacks, const struct web_settings *settings,
		    struct channel *channel)
{
	*callbacks = (struct callbacks){ settings, channel, curl_multi_init() };
	must(callbacks->multi ? 0 : -1, "curl_multi_init");
}

static void end_transfer(struct callbacks *callbacks, struct call *call)
{
	curl_multi_remove_handle(callbacks->multi, call->transfer);
	curl_easy_cleanup(call->transfer);
	call->transfer = NULL;
}

static void remove_call(struct callbacks *callbacks, struct call *call)
{
	end_transfer(callbacks, call);
	memmove(call, call + 1,
		(size_t)(&callbacks->call[--callbacks->count] - call) * sizeof(*call));
}

void callbacks_destroy(struct callbacks *callbacks)
{
	while (callbacks->count)
		remove_call(callbacks, callbacks->call);
	curl_multi_cleanup(callbacks->multi);
}

/* Returns the events whose URLs have the same scheme, host and port as the URL of `event`. */
static uint32_t same_receiver(const struct callbacks *callbacks, enum notice_type event)
{
	const char *url = callbacks->settings->callback[event],
		   *host = *url ? strstr(url, "//") + 2 : url;
	size_t length = (size_t)(host - url) + strcspn(host, "/?");
	uint32_t same = 0;

	for (enum notice_type type = 0; type < NOTICE_CHANGE; type++) {
		const char *other = callbacks->settings->callback[type];

		if (strncmp(url, other, length) == 0 && strchr("/?", other[length]))
			same |= BIT(type);
	}
	return same;
}

/* Logs once for each receiver, until it recovers. The URL may hold a secret, so it is left out. */
static void note_failure(struct callbacks *callbacks, enum notice_type event, const char *cause,
			 const char *fix)
{
	bool is_known = callbacks->failing & same_receiver(callbacks, event);

	if (is_known && event != NOTICE_WON)
		return;
	snprintf(callbacks->problem, sizeof(callbacks->problem), "on_%s failed: %s; %s",
		 notice_names[event], cause, fix);
	if (!is_known)
		log_line(LOG_WARNING, "%s", callbacks->problem);
	callbacks->failing |= BIT(event);
}

/* Returns how many of the first `count` calls go to the receiver of the URL of `event`. */
static int count_for_receiver(const struct callbacks *callbacks, int count, enum notice_type event)
{
	uint32_t events = same_receiver(callbacks, event);
	int same = 0;

	for (int i = 0; i < count; i++)
		same += (events & BIT(callbacks->call[i].event)) != 0;
	return same;
}

void callbacks_hear(struct callbacks *callbacks, const json_t *event)
{
	int64_t win_id = json_integer_value(json_object_get(event, "win_id"));

	if (flag_of(event, "win_due"))
		callbacks->due_win = win_id;
	if (json_is_boolean(json_object_get(event, "won")) && win_id != callbacks->due_win)
		callbacks->due_win = 0;
	callbacks->has_news |= callbacks->due_win != callbacks->queued_win;
	for (enum notice_type type = 0; type < NOTICE_CHANGE; type++) {
		if (type == NOTICE_WON || !*callbacks->settings->callback[type] ||
		    !text_is(event, "event", notice_names[type]))
			continue;
		if (callbacks->count >= MAX_CALLS ||
		    count_for_receiver(callbacks, callbacks->count, type) >= MAX_CALLS_PER_RECEIVER)
			note_failure(callbacks, type,
				     "too many calls were waiting, so some are lost",
				     CHECK_RECEIVER);
		else
			callbacks->call[callbacks->count++] = (struct call){ type };
		callbacks->has_news = true;
	}
}

/* Sends `claim-win` or `confirm-win`. Returns false if simond could not say yes or no. */
static bool tell_simond(struct callbacks *callbacks, const char *command, int64_t win_id,
			bool *agreed)
{
	char line[48];
	json_t *reply;
	bool answered;

	snprintf(line, sizeof(line), "%s %" PRId64, command, win_id);
	reply = channel_ask(callbacks->channel, line);
	*agreed = flag_of(reply, "ok");
	answered = *agreed || text_is(reply, "error", "ignored");
	json_decref(reply);
	return answered;
}

static struct call *find_unsent_win(struct callbacks *callbacks)
{
	for (struct call *call = callbacks->call; call < callbacks->call + callbacks->count;
	     call++) {
		if (call->win_id && !call->is_over)
			return call;
	}
	return NULL;
}

/* libcurl calls this when it has connected, just before it sends the request for on_won. */
static int claim_win(void *context, char *address, char *own_address, int port, int own_port)
{
	struct call *call = find_unsent_win(context);
	bool stands = false;

	if (call)
		call->is_over = tell_simond(context, "claim-win", call->win_id, &stands);
	return stands ? CURL_PREREQFUNC_OK : CURL_PREREQFUNC_ABORT;
}

/* Keeps the call for on_won in the queue for as long as its win stands and it has not been sent. */
static void follow_win(struct callbacks *callbacks)
{
	struct call *unsent = find_unsent_win(callbacks);

	if (callbacks->answered_win &&
	    tell_simond(callbacks, "confirm-win", callbacks->answered_win, &(bool){ 0 }))
		callbacks->answered_win = 0;
	if (callbacks->due_win == callbacks->queued_win)
		return;
	if (unsent)
		remove_call(callbacks, unsent);
	callbacks->queued_win = callbacks->due_win;
	if (callbacks->due_win && *callbacks->settings->callback[NOTICE_WON])
		callbacks->call[callbacks->count++] =
			(struct call){ NOTICE_WON, .queued_at = clock_now(),
				       .win_id = callbacks->due_win };
}

static size_t discard_body(char *data, size_t size, size_t count, void *context)
{
	return size * count;
}

static void start_transfer(struct callbacks *callbacks, struct call *call)
{
	call->transfer = curl_easy_init();
	call->tries++;
	curl_easy_setopt(call->transfer, CURLOPT_URL, callbacks->settings->callback[call->event]);
	curl_easy_setopt(call->transfer, CURLOPT_CONNECTTIMEOUT_MS, CONNECT_TIMEOUT_MS);
	curl_easy_setopt(call->transfer, CURLOPT_TIMEOUT_MS, TIMEOUT_MS);
	/* On a connection that it has used before, libcurl may send a request again by itself. */
	curl_easy_setopt(call->transfer, CURLOPT_FORBID_REUSE, 1L);
	curl_easy_setopt(call->transfer, CURLOPT_PREREQFUNCTION, call->win_id ? claim_win : NULL);
	curl_easy_setopt(call->transfer, CURLOPT_PREREQDATA, callbacks);
	/* Otherwise a timeout would block the main loop until the DNS lookup ends. */
	curl_easy_setopt(call->transfer, CURLOPT_QUICK_EXIT, 1L);
	curl_easy_setopt(call->transfer, CURLOPT_NOPROXY, "*");
	curl_easy_setopt(call->transfer, CURLOPT_USERAGENT, "simon-web/" VERSION);
	curl_easy_setopt(call->transfer, CURLOPT_WRITEFUNCTION, discard_body);
	curl_multi_add_handle(callbacks->multi, call->transfer);
}

static void judge(struct callbacks *callbacks, const struct call *call, CURLcode result, bool sent)
{
	char cause[64];
	long code = 0;

	curl_easy_getinfo(call->transfer, CURLINFO_RESPONSE_CODE, &code);
	snprintf(cause, sizeof(cause), "the receiver answered with HTTP status %ld", code);
	if (code / 100 == 2) {
		callbacks->failing &= ~same_receiver(callbacks, call->event);
		callbacks->answered_win = call->win_id ? call->win_id : callbacks->answered_win;
	} else if (code) {
		note_failure(callbacks, call->event, cause,
			     code / 100 == 3 ? "redirects are not followed, so give the final URL"
					     : "check the URL, and that the receiver accepts GET, "
					       "which the cabinet sends");
	} else if (sent) {
		note_failure(callbacks, call->event, "the request was sent, but got no answer",
			     "see whether the receiver acted on it");
	} else if (result != CURLE_ABORTED_BY_CALLBACK) {
		note_failure(callbacks, call->event, curl_easy_strerror(result), CHECK_RECEIVER);
	}
}

static void handle_result(struct callbacks *callbacks, CURL *transfer, CURLcode result)
{
	struct call *call = callbacks->call;
	long sent_size = 0;

	while (call->transfer != transfer)
		call++;
	curl_easy_getinfo(transfer, CURLINFO_REQUEST_SIZE, &sent_size);
	judge(callbacks, call, result, sent_size);
	call->is_over |= sent_size || (!call->win_id && call->tries == MAX_TRIES);
	call->not_before = clock_now() + RETRY_DELAY;
	end_transfer(callbacks, call);
}

/* Returns whether a call is finished, has lost its URL in a reload, or is holding up a win. */
static bool must_leave(struct callbacks *callbacks, const struct call *call)
{
	const struct call *win = find_unsent_win(callbacks);

	if (call->transfer)
		return false;
	if (call->is_over || !*callbacks->settings->callback[call->event])
		return true;
	if (!win || call >= win || clock_now() < win->queued_at + WIN_WAIT ||
	    !(same_receiver(callbacks, NOTICE_WON) & BIT(call->event)))
		return false;
	note_failure(callbacks, call->event, "it was dropped to let on_won through",
		     CHECK_RECEIVER);
	return true;
}

usec_t callbacks_serve(struct callbacks *callbacks)
{
	usec_t next = NEVER;
	const CURLMsg *message;

	callbacks->has_news = false;
	curl_multi_perform(callbacks->multi, &(int){ 0 });
	while ((message = curl_multi_info_read(callbacks->multi, &(int){ 0 })))
		handle_result(callbacks, message->easy_handle, message->data.result);
	for (int i = callbacks->count - 1; i >= 0; i--) {
		if (must_leave(callbacks, &callbacks->call[i]))
			remove_call(callbacks, &callbacks->call[i]);
	}
	follow_win(callbacks);
	for (int i = 0; i < callbacks->count; i++) {
		struct call *call = &callbacks->call[i];

		if (call->transfer || count_for_receiver(callbacks, i, call->event))
			continue;
		if (clock_now() >= call->not_before)
			start_transfer(callbacks, call);
		else
			next = MIN(next, call->not_before);
	}
	FOR_EACH_BIT(event, callbacks->failing)
		callbacks->failing &= *callbacks->settings->callback[event] ? ~0U : ~BIT(event);
	if (!callbacks->failing)
		*callbacks->problem = '\0';
	return next;
}
