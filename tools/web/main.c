/* simon-web: the console, the API, links and callbacks. */
#include <string.h>
#include <sysexits.h>

#include "common/log.h"
#include "tools/shared/process.h"
#include "tools/web/callbacks.h"
#include "tools/web/http.h"
#include "tools/web/languages.h"

#define CANNOT_LISTEN                                                                              \
	"the web console cannot use its address; choose another address or port in [web] listen"

struct web {
	struct process process;
	struct web_settings settings;
	struct console console;
	struct callbacks callbacks;
	struct http http, hotspot;
	bool must_follow_address, cannot_listen;
};

static void on_event(void *context, const json_t *event)
{
	struct web *web = context;

	console_hear(&web->console, event);
	callbacks_hear(&web->callbacks, event);
	process_hear(&web->process, &web->console.channel, event);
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

/* Puts new settings in force. Only a change of address waits; see follow_address(). */
static void take_settings(struct web *web, const struct web_settings *settings)
{
	const struct web_settings *old = &web->settings;

	/* A stream must not outlive its secret, and its first message says whether links are on. */
	if (strcmp(settings->secret, old->secret) != 0 ||
	    strcmp(settings->admin_secret, old->admin_secret) != 0 ||
	    settings->links != old->links ||
	    web->console.awaits_setup != web->process.reading.awaits_setup)
		streams_end(&web->console.streams);
	/* A screen that connects again reads its languages again. */
	streams_end(&web->console.show.streams);
	json_decref(web->console.languages);
	web->console.languages =
		languages_load(web->process.config ? web->process.config : config_place());
	web->settings = *settings;
	web->console.awaits_setup = web->process.reading.awaits_setup;
	web->must_follow_address = true;
}

/* Opens and closes the servers as the settings ask. Returns false if no address can be used. */
static bool follow_address(struct web *web)
{
	const struct address *listen = &web->settings.listen;
	bool moves = strcmp(listen->host, web->http.address.host) != 0 ||
		     listen->port != web->http.address.port;
	bool closes =
		(moves && web->http.daemon) || (web->hotspot.daemon && !needs_hotspot_server(web));

	/* The job that saved the new address must still send its answer from the old one. */
	jobs_hold(closes && jobs_running());
	if (closes && jobs_running())
		return true;
	web->must_follow_address = false;
	if (!has_work(&web->settings)) {
		log_line(LOG_INFO, "there is nothing to do; set [web] listen");
		web->process.stopping = true;
	}
	if (moves)
		http_close(&web->http);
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
	const struct config *config;
	usec_t next, more;

	console_serve(&web->console);
	/* This comes before any request, so that none is judged by a secret that has ended. */
	config = process_reload(&web->process);
	if (config)
		take_settings(web, &config->web);
	next = callbacks_serve(&web->callbacks);
	channel_report(&web->console.channel, "web-problem",
		       web->cannot_listen ? CANNOT_LISTEN : web->callbacks.problem);
	web->console.streams.resumed = web->console.show.streams.resumed = false;
	more = http_serve(&web->http);
	next = MIN(next, more);
	more = http_serve(&web->hotspot);
	next = MIN(next, more);
	/* Serve the console again: a request may open a stream or leave events unread. */
	more = console_serve(&web->console);
	if (config || web->process.must_reload || web->callbacks.has_news ||
	    (web->must_follow_address && !jobs_running()))
		return 0;
	return MIN(next, more);
}

static int run(struct web *web)
{
	int jobs = jobs_watch();

	take_settings(web, &web->process.reading.config.web);
	for (;;) {
		struct curl_waitfd fds[5] = { { web->process.signals, CURL_WAIT_POLLIN },
					      { jobs, CURL_WAIT_POLLIN } };
		usec_t next;

		if (web->must_follow_address && !follow_address(web))
			return EX_CANTCREAT;
		if (web->process.stopping)
			return EX_OK;
		next = serve(web);
		fds[2] = (struct curl_waitfd){ web->console.channel.client.fd, CURL_WAIT_POLLIN };
		fds[3] = (struct curl_waitfd){ web->http.fd, CURL_WAIT_POLLIN };
		fds[4] = (struct curl_waitfd){ web->hotspot.fd, CURL_WAIT_POLLIN };
		curl_multi_poll(web->callbacks.multi, fds, LENGTH(fds), process_timeout(next),
				NULL);
		if (fds[0].revents)
			process_take_signal(&web->process);
		if (fds[1].revents)
			jobs_take_signal(jobs);
	}
}

int main(int argc, char **argv)
{
	static struct web web;
	const struct reading *reading = &web.process.reading;
	bool scratch = argc > 1 && strcmp(argv[1], "--scratch") == 0;
	int status;

	process_init(&web.process, argc - scratch, argv + scratch);
	if (reading->result == CONFIG_BAD) {
		log_line(LOG_ERR, "%s", reading->text);
		if (!has_work(&reading->config.web))
			return EX_CONFIG;
	}
	web.http = (struct http){ .console = &web.console, .fd = -1 };
	web.hotspot = (struct http){ .console = &web.console, .is_hotspot = true, .fd = -1 };
	web.console.task = (struct task){ .config = web.process.config,
					  .socket = web.process.socket,
					  .scratch = scratch };
	web.console.settings = &web.settings;
	web.console.streams.most = MAX_STREAMS;
	web.console.show.streams.most = MAX_SCREENS;
	web.console.channel = channel_create(web.process.socket, "frames", on_event, &web);
	callbacks_init(&web.callbacks, &web.settings, &web.console.channel);
	status = run(&web);
	channel_report_last(&web.console.channel, "web-problem",
			    status == EX_OK ? "" : CANNOT_LISTEN);
	http_close(&web.http);
	http_close(&web.hotspot);
	callbacks_destroy(&web.callbacks);
	console_destroy(&web.console);
	return status;
}
