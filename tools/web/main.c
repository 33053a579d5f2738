/* simon-web: the console, the API, links and callbacks. */
#include <string.h>
#include <sysexits.h>

#include "daemon/log.h"
#include "tools/client/service.h"
#include "tools/web/callbacks.h"
#include "tools/web/http.h"

struct web {
	struct service service;
	struct web_settings settings;
	struct console console;
	struct callbacks callbacks;
	struct http http;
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
	bool any = *settings->listen.host;

	for (int i = 0; i < LENGTH(settings->callback); i++)
		any |= *settings->callback[i];
	return any;
}

/* Puts new settings in force. Returns false if the new address cannot be used. */
static bool take_settings(struct web *web, const struct web_settings *settings)
{
	const struct address *listen = &web->settings.listen;

	if (strcmp(settings->listen.host, listen->host) != 0 ||
	    settings->listen.port != listen->port)
		http_close(&web->http);
	/* A stream must not outlive its secret, and its first message says whether links are on. */
	if (strcmp(settings->secret, web->settings.secret) != 0 ||
	    settings->links != web->settings.links)
		streams_end(&web->console.streams);
	web->settings = *settings;
	if (!has_work(settings)) {
		log_line(LOG_INFO, "there is nothing to do; set [web] listen");
		web->service.stopping = true;
	}
	return web->http.daemon || !*listen->host || http_open(&web->http, &web->console);
}

/* Does all the work that is ready. Returns the deadline for the next call. */
static usec_t serve(struct web *web)
{
	usec_t next, more;

	console_serve(&web->console);
	next = callbacks_serve(&web->callbacks);
	link_report(&web->console.link, "web-problem", web->callbacks.problem);
	more = web->http.daemon ? http_serve(&web->http) : NEVER;
	next = MIN(next, more);
	/* Serve the console again: a request may open a stream or leave events unread. */
	more = console_serve(&web->console);
	return web->service.must_reload || web->callbacks.has_news ? 0 : MIN(next, more);
}

static int run(struct web *web)
{
	const struct config *config = &web->service.reading.config;

	for (;; config = service_reload(&web->service)) {
		struct curl_waitfd fds[3] = { { web->service.signals, CURL_WAIT_POLLIN } };
		usec_t next;

		if (config && !take_settings(web, &config->web))
			return EX_CANTCREAT;
		if (web->service.stopping)
			return EX_OK;
		next = serve(web);
		fds[1] = (struct curl_waitfd){ web->console.link.client.fd, CURL_WAIT_POLLIN };
		fds[2] = (struct curl_waitfd){ web->http.fd, CURL_WAIT_POLLIN };
		curl_multi_poll(web->callbacks.multi, fds, LENGTH(fds), service_timeout(next),
				NULL);
		if (fds[0].revents)
			service_take_signal(&web->service);
	}
}

int main(int argc, char **argv)
{
	static struct web web;
	const struct reading *reading = &web.service.reading;
	int status;

	service_init(&web.service, argc, argv);
	if (reading->result == CONFIG_BAD) {
		log_line(LOG_ERR, "%s", reading->text);
		if (!has_work(&reading->config.web))
			return EX_CONFIG;
	}
	web.http.fd = -1;
	web.console.settings = &web.settings;
	web.console.link =
		(struct link){ web.service.socket, "frames", on_event, &web, .client.fd = -1 };
	callbacks_init(&web.callbacks, &web.settings, &web.console.link);
	status = run(&web);
	link_report_last(&web.console.link, "web-problem",
			 status == EX_OK ? ""
					 : "the web console cannot use its address; choose another "
					   "address or port in [web] listen");
	http_close(&web.http);
	callbacks_destroy(&web.callbacks);
	console_destroy(&web.console);
	return status;
}
