/*
 * Treats the input as an MQTT payload, as an HTTP path and as HTTP headers. A payload must reach
 * the daemon as exactly one valid request, or be refused. A path must not pass without the secret.
 */
#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>

#include "common/must.h"
#include "protocol/channel.h"
#include "protocol/request.h"
#include "tests/fuzz/fuzz.h"
#include "tools/mqtt/payload.h"
#include "tools/web/access.h"

#define SECRET "a/secret"
#define REPLY "{\"ok\":true}\n"

static struct channel daemon_link;
/* The fuzzer plays the daemon at this end of the link's socket. */
static int daemon_fd;

/* The link waits for each reply on this thread, so the reply is sent before the request. */
static void queue_reply(void)
{
	must((int)send(daemon_fd, REPLY, strlen(REPLY), 0), "send");
}

static void connect_link(void)
{
	int fds[2];

	must(socketpair(AF_UNIX, SOCK_STREAM, 0, fds), "socketpair");
	daemon_link.client.fd = fds[0];
	daemon_link.up = true;
	daemon_fd = fds[1];
	queue_reply();
}

/* A stream would take over the shared connection, and a press would never be released. */
static void check_request(const char *line, size_t size)
{
	struct request request;
	bool valid = request_parse(&request, line, size - 1);

	assert(valid && memchr(line, '\n', size) == &line[size - 1]);
	assert(request.command->verb != VERB_WATCH && request.command->verb != VERB_FRAMES &&
	       request.command->verb != VERB_PRESS);
}

static void check_payload(const char *payload, size_t size)
{
	char received[2 * REQUEST_LIMIT];
	json_t *command = payload_command(payload, size);
	json_t *reply = channel_command(&daemon_link, json_string_value(command),
					json_string_length(command), 0);
	ssize_t length = recv(daemon_fd, received, sizeof(received), MSG_DONTWAIT);

	if (length > 0) {
		check_request(received, (size_t)length);
		assert(flag_of(reply, "ok"));
		queue_reply();
	} else {
		assert(text_is(reply, "error", "usage") && *text_of(reply, "message"));
	}
	json_decref(reply);
	json_decref(command);
}

static void check_http(const char *text)
{
	size_t length;
	const char *secret = strncmp(text, LINK_PREFIX, strlen(LINK_PREFIX)) == 0
				     ? access_link_secret(text, &length)
				     : NULL;

	if (secret && secret_matches(SECRET, secret, length))
		assert(strncmp(text, "/link/" SECRET "/", strlen("/link/" SECRET "/")) == 0);
	if (access_local_host(text) && *text != '[')
		assert(!strstr(text, ".com") || strstr(text, ".com")[4]);
	access_same_origin(text, text + strlen(text) / 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *text = strndup((const char *)data, size);

	if (!daemon_link.up)
		connect_link();
	check_payload((const char *)data, size);
	check_http(text);
	free(text);
	return 0;
}
