#include <string.h>

#include "board/runtime/clock.h"
#include "board/runtime/must.h"
#include "core/names.h"
#include "daemon/log.h"
#include "tools/web/callbacks.h"

#define TIMEOUT_MS 3000L
#define MAX_TRIES 3
#define RETRY_DELAY SECONDS(1)
#define MAX_CALLS_PER_RECEIVER 16

void callbacks_init(struct callbacks *callbacks, const struct web_settings *settings)
{
	*callbacks = (struct callbacks){ settings, curl_multi_init() };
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
	const char *url = callbacks->settings->callback[event], *host = strstr(url, "//") + 2;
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
static void log_failure(struct callbacks *callbacks, enum notice_type event, const char *cause)
{
	if (callbacks->failing & same_receiver(callbacks, event))
		return;
	log_line(LOG_WARNING, "on_%s failed: %s; check the URL, and that the receiver is running",
		 notice_names[event], cause);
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

void callbacks_add(struct callbacks *callbacks, const char *event)
{
	for (enum notice_type type = 0; type < NOTICE_CHANGE; type++) {
		if (strcmp(event, notice_names[type]) != 0 || !*callbacks->settings->callback[type])
			continue;
		if (callbacks->count == MAX_CALLS ||
		    count_for_receiver(callbacks, callbacks->count, type) == MAX_CALLS_PER_RECEIVER)
			log_failure(callbacks, type, "too many calls are waiting");
		else
			callbacks->call[callbacks->count++] = (struct call){ type };
	}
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
	curl_easy_setopt(call->transfer, CURLOPT_TIMEOUT_MS, TIMEOUT_MS);
	/* Otherwise a timeout would block the main loop until the DNS lookup ends. */
	curl_easy_setopt(call->transfer, CURLOPT_QUICK_EXIT, 1L);
	curl_easy_setopt(call->transfer, CURLOPT_FAILONERROR, 1L);
	curl_easy_setopt(call->transfer, CURLOPT_NOPROXY, "*");
	curl_easy_setopt(call->transfer, CURLOPT_USERAGENT, "simon-web/" VERSION);
	curl_easy_setopt(call->transfer, CURLOPT_WRITEFUNCTION, discard_body);
	curl_multi_add_handle(callbacks->multi, call->transfer);
}

static void handle_result(struct callbacks *callbacks, CURL *transfer, CURLcode result)
{
	struct call *call = callbacks->call;
	long code = 0;

	while (call->transfer != transfer)
		call++;
	curl_easy_getinfo(transfer, CURLINFO_RESPONSE_CODE, &code);
	if (code / 100 == 3)
		log_failure(callbacks, call->event,
			    "the receiver sent a redirect, which is not followed");
	else if (result == CURLE_OK)
		callbacks->failing &= ~same_receiver(callbacks, call->event);
	else
		log_failure(callbacks, call->event, curl_easy_strerror(result));
	if (result == CURLE_OK || call->tries == MAX_TRIES) {
		remove_call(callbacks, call);
		return;
	}
	end_transfer(callbacks, call);
	call->not_before = clock_now() + RETRY_DELAY;
}

usec_t callbacks_serve(struct callbacks *callbacks)
{
	usec_t next = NEVER;
	const CURLMsg *message;

	curl_multi_perform(callbacks->multi, &(int){ 0 });
	while ((message = curl_multi_info_read(callbacks->multi, &(int){ 0 })))
		handle_result(callbacks, message->easy_handle, message->data.result);
	for (int i = 0; i < callbacks->count; i++) {
		struct call *call = &callbacks->call[i];

		if (call->transfer || count_for_receiver(callbacks, i, call->event))
			continue;
		if (clock_now() >= call->not_before)
			start_transfer(callbacks, call);
		else
			next = MIN(next, call->not_before);
	}
	return next;
}
