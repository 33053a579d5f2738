/* simon-web: the console, the API, links and callbacks. */
#include <sysexits.h>

#include "daemon/config/file.h"
#include "daemon/log.h"
#include "tools/client/service.h"
#include "tools/web/callbacks.h"
#include "tools/web/http.h"

struct web {
	struct reading reading;
	struct console console;
	struct callbacks callbacks;
	struct http http;
};

static void on_event(void *context, const json_t *event)
{
	struct web *web = context;

	console_hear(&web->console, event);
	callbacks_add(&web->callbacks, text_of(event, "event"));
}

static bool has_work(const struct web_settings *settings)
{
	bool any = *settings->listen.host;

	for (int i = 0; i < LENGTH(settings->callback); i++)
		any |= *settings->callback[i];
	return any;
}

static void serve(struct web *web, const struct service *service)
{
	struct curl_waitfd fds[3] = { { service->signals, CURL_WAIT_POLLIN } };

	while (!fds[0].revents) {
		usec_t next, more;

		console_serve(&web->console);
		next = web->http.daemon ? http_serve(&web->http) : NEVER;
		/* Serve the console again: a request may open a stream or leave events unread. */
		more = console_serve(&web->console);
		next = MIN(next, more);
		more = callbacks_serve(&web->callbacks);
		fds[1] = (struct curl_waitfd){ web->console.link.client.fd, CURL_WAIT_POLLIN };
		fds[2] = (struct curl_waitfd){ web->http.fd, CURL_WAIT_POLLIN };
		curl_multi_poll(web->callbacks.multi, fds, LENGTH(fds),
				service_timeout(MIN(next, more)), NULL);
	}
}

int main(int argc, char **argv)
{
	static struct web web = { .http.fd = -1 };
	const struct web_settings *settings = &web.reading.config.web;
	struct service service;

	service_init(&service, argc, argv);
	config_load(&web.reading, service.config, NULL);
	if (web.reading.result == CONFIG_BAD) {
		log_line(LOG_ERR, "%s", web.reading.text);
		if (!has_work(settings))
			return EX_CONFIG;
	}
	if (!has_work(settings)) {
		log_line(LOG_INFO, "there is nothing to do; set [web] listen");
		return EX_OK;
	}
	web.console.settings = settings;
	web.console.link =
		(struct link){ service.socket, "frames", on_event, &web, .client.fd = -1 };
	if (*settings->listen.host && !http_open(&web.http, &web.console))
		return EX_CANTCREAT;
	callbacks_init(&web.callbacks, settings);
	serve(&web, &service);
	if (web.http.daemon)
		http_close(&web.http);
	callbacks_destroy(&web.callbacks);
	console_destroy(&web.console);
	return EX_OK;
}
