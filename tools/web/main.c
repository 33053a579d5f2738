/* simon-web: the console, the API, links and callbacks. */
#include <string.h>
#include <sysexits.h>

#include "daemon/log.h"
#include "tools/client/service.h"
#include "tools/web/callbacks.h"
#include "tools/web/http.h"

#define CANNOT_LISTEN                                                                              \
	"the web console cannot use its address; choose another address or port in [web] listen"

struct web {
	struct service service;
	struct web_settings settings;
	struct console console;
	struct callbacks callbacks;
	struct http http, hotspot;
	bool cannot_listen;
};

static void on_event(void *context, const json_t *event)
{
	struct web *web = context;

	console_hear(&web->console, event);
	callbacks_hear(&web->callbacks, event);
	service_hear(&web->service, &web->console.link, event);
}

static bool has_work(const struct web_settings *settings)
{
	bool any = *settings->listen.host || *settings->hotspot.password;

	for (int i = 0; i < LENGTH(settings->callback); i++)
		any |= *settings->callback[i];
	return any;
}

/* A server on port 80 of every address serves the hotspot too. */
static bool needs_hotspot_server(const struct web *web)
{
	const struct address *listen = &web->settings.listen;
	bool everywhere = strcmp(listen->host, "0.0.0.0") == 0 || strcmp(listen->host, "::") == 0;

	return *web->settings.hotspot.password && !web->console.task.scratch &&
	       !(everywhere && listen->port == HOTSPOT_PORT);
}

/* Puts new settings in force. Returns false if the console can be served at no address. */
static bool take_settings(struct web *web, const struct web_settings *settings)
{
	const struct web_settings *old = &web->settings;
	const struct address *listen = &web->settings.listen;

	if (strcmp(settings->listen.host, listen->host) != 0 ||
	    settings->listen.port != listen->port)
		http_close(&web->http);
	/* A stream must not outlive its secret, and its first message says whether links are on. */
	if (strcmp(settings->secret, old->secret) != 0 ||
	    strcmp(settings->admin_secret, old->admin_secret) != 0 || settings->links != old->links)
		streams_end(&web->console.streams);
	web->settings = *settings;
	if (!has_work(settings)) {
		log_line(LOG_INFO, "there is nothing to do; set [web] listen");
		web->service.stopping = true;
	}
	if (!needs_hotspot_server(web))
		http_close(&web->hotspot);
	web->cannot_listen = *listen->host && !web->http.daemon && !http_open(&web->http, listen);
	if (needs_hotspot_server(web) && !web->hotspot.daemon)
		web->cannot_listen |= !http_open(
			&web->hotspot, &(struct address){ HOTSPOT_ADDRESS, HOTSPOT_PORT });
	return !web->cannot_listen || web->http.daemon || web->hotspot.daemon;
}

/* Does all the work that is ready. Returns the deadline for the next call. */
static usec_t serve(struct web *web)
{
	usec_t next, more;

	console_serve(&web->console);
	next = callbacks_serve(&web->callbacks);
	link_report(&web->console.link, "web-problem",
		    web->cannot_listen ? CANNOT_LISTEN : web->callbacks.problem);
	web->console.streams.resumed = false;
	more = http_serve(&web->http);
	next = MIN(next, more);
	more = http_serve(&web->hotspot);
	next = MIN(next, more);
	/* Serve the console again: a request may open a stream or leave events unread. */
	more = console_serve(&web->console);
	return (web->service.must_reload && !jobs_running()) || web->callbacks.has_news
		       ? 0
		       : MIN(next, more);
}

static int run(struct web *web)
{
	const struct config *config = &web->service.reading.config;
	int jobs = jobs_watch();

	/* New settings wait for the jobs, since a job that saved them must still send its answer.
	 */
	for (;; config = jobs_running() ? NULL : service_reload(&web->service)) {
		struct curl_waitfd fds[5] = { { web->service.signals, CURL_WAIT_POLLIN },
					      { jobs, CURL_WAIT_POLLIN } };
		usec_t next;

		if (config && !take_settings(web, &config->web))
			return EX_CANTCREAT;
		if (web->service.stopping)
			return EX_OK;
		next = serve(web);
		fds[2] = (struct curl_waitfd){ web->console.link.client.fd, CURL_WAIT_POLLIN };
		fds[3] = (struct curl_waitfd){ web->http.fd, CURL_WAIT_POLLIN };
		fds[4] = (struct curl_waitfd){ web->hotspot.fd, CURL_WAIT_POLLIN };
		curl_multi_poll(web->callbacks.multi, fds, LENGTH(fds), service_timeout(next),
				NULL);
		if (fds[0].revents)
			service_take_signal(&web->service);
		if (fds[1].revents)
			jobs_take_signal(jobs);
	}
}

int main(int argc, char **argv)
{
	static struct web web;
	const struct reading *reading = &web.service.reading;
	bool scratch = argc > 1 && strcmp(argv[1], "--scratch") == 0;
	int status;

	service_init(&web.service, argc - scratch, argv + scratch);
	if (reading->result == CONFIG_BAD) {
		log_line(LOG_ERR, "%s", reading->text);
		if (!has_work(&reading->config.web))
			return EX_CONFIG;
	}
	web.http = (struct http){ &web.console, .fd = -1 };
	web.hotspot = (struct http){ &web.console, .is_hotspot = true, .fd = -1 };
	web.console.task = (struct task){ web.service.config, web.service.socket, scratch };
	web.console.settings = &web.settings;
	web.console.link =
		(struct link){ web.service.socket, "frames", on_event, &web, .client.fd = -1 };
	callbacks_init(&web.callbacks, &web.settings, &web.console.link);
	status = run(&web);
	link_report_last(&web.console.link, "web-problem", status == EX_OK ? "" : CANNOT_LISTEN);
	http_close(&web.http);
	http_close(&web.hotspot);
	callbacks_destroy(&web.callbacks);
	console_destroy(&web.console);
	return status;
}
