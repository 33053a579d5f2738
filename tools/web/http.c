#include <errno.h>
#include <netdb.h>
#include <string.h>

#include "board/runtime/clock.h"
#include "board/runtime/must.h"
#include "daemon/control/request.h"
#include "daemon/log.h"
#include "tools/web/http.h"

/* Fewer than all, so that no one host can shut the others out. */
#define MOST_FROM_ONE_HOST 128
#define HEADER_ROOM 16384
/* For a whole request to arrive, and for an answer to move at all. */
#define PATIENCE_SECONDS 10
#define BEARER "Bearer "

struct visitor {
	struct MHD_Connection *connection;
	usec_t deadline; /* for its request, or its turn if it is `waiting` */
	bool begun, judged, waiting, let_in;
	bool too_large;
	size_t length;
	char body[REQUEST_LIMIT];
};

static const char *header(struct MHD_Connection *connection, const char *name)
{
	return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static struct visitor *visitor_of(struct MHD_Connection *connection)
{
	return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)
		->socket_context;
}

static enum MHD_Result send_answer(struct visitor *visitor, const struct route *route,
				   struct answer answer)
{
	const char *const headers[][2] = {
		{ "Content-Type", answer.type },
		{ "Cache-Control", "no-store" },
		{ "X-Content-Type-Options", "nosniff" },
		{ "Referrer-Policy", "no-referrer" },
		{ "Content-Security-Policy",
		  "default-src 'self'; img-src data:; form-action 'none'; frame-ancestors 'none'" },
		{ "Access-Control-Allow-Origin", route->target == TARGET_LINK ? "*" : NULL },
		{ "WWW-Authenticate", answer.code == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL },
	};
	enum MHD_Result result;

	for (int i = 0; answer.response && i < LENGTH(headers); i++) {
		if (headers[i][1])
			MHD_add_response_header(answer.response, headers[i][0], headers[i][1]);
	}
	visitor->deadline = NEVER;
	result = MHD_queue_response(visitor->connection, answer.code, answer.response);
	MHD_destroy_response(answer.response);
	return result;
}

static enum MHD_Result refuse(struct visitor *visitor, const struct route *route, unsigned code,
			      const char *message)
{
	return send_answer(visitor, route, console_refuse(route, code, message));
}

/* What bars a request whatever its secret, or NULL. */
static const char *bar_to(const struct web_settings *settings, struct MHD_Connection *connection,
			  const struct route *route)
{
	const char *host = header(connection, "Host");

	if (route->target == TARGET_PAGE)
		return NULL;
	if (route->target == TARGET_LINK)
		return settings->links && *settings->secret
			       ? NULL
			       : "links are off; set [web] links and secret";
	if (!access_same_origin(header(connection, "Origin"), host))
		return "another site may not use the cabinet";
	if (*settings->secret)
		return NULL;
	if (route->target == TARGET_COMMAND)
		return "the console is read-only; set [web] secret";
	return access_local_host(host) ? NULL
				       : "open the cabinet by its address, or set [web] secret";
}

/* Sets `let_in`. Returns when it may be answered. */
static usec_t judge(struct http *http, struct visitor *visitor, const struct route *route)
{
	const char *secret = http->console->settings->secret, *given = route->secret;
	const char *authorization = header(visitor->connection, "Authorization");
	size_t length = route->secret_length;

	if (!given && authorization && strncasecmp(authorization, BEARER, strlen(BEARER)) == 0) {
		given = authorization + strlen(BEARER);
		length = strlen(given);
	}
	visitor->judged = true;
	visitor->let_in = route->target == TARGET_PAGE || !*secret;
	if (visitor->let_in || !given)
		return 0;
	visitor->let_in = access_secret_matches(secret, given, length);
	return access_turn(
		&http->guesses,
		MHD_get_connection_info(visitor->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
			->client_addr,
		visitor->let_in, clock_now());
}

static enum MHD_Result answer(struct http *http, struct visitor *visitor, const struct route *route)
{
	const char *bar = bar_to(http->console->settings, visitor->connection, route);

	if (visitor->too_large)
		return refuse(visitor, route, MHD_HTTP_CONTENT_TOO_LARGE,
			      "the body is too long; send one command, such as reset");
	if (bar)
		return refuse(visitor, route, MHD_HTTP_FORBIDDEN, bar);
	if (!visitor->judged) {
		visitor->deadline = judge(http, visitor, route);
		if (visitor->deadline == NEVER)
			return refuse(visitor, route, MHD_HTTP_TOO_MANY_REQUESTS,
				      "too many wrong secrets; wait a few seconds");
		visitor->waiting = visitor->deadline > clock_now();
	}
	if (visitor->waiting) {
		MHD_suspend_connection(visitor->connection);
		return MHD_YES;
	}
	if (!visitor->let_in)
		return refuse(visitor, route, MHD_HTTP_UNAUTHORIZED,
			      "the secret is missing or wrong");
	return send_answer(visitor, route,
			   console_answer(http->console, visitor->connection, route, visitor->body,
					  visitor->length));
}

/* Called with the headers, then with each piece of the body, and then to answer. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
				  const char *path, const char *method, const char *version,
				  const char *piece, size_t *size, void **state)
{
	struct visitor *visitor = visitor_of(connection);
	struct route route = route_find(method, path);

	if (!visitor->begun) {
		const char *length = header(connection, "Content-Length");

		visitor->begun = true;
		*state = visitor;
		visitor->too_large = length && strtoull(length, NULL, 10) > sizeof(visitor->body);
		return visitor->too_large ? answer(context, visitor, &route) : MHD_YES;
	}
	if (!*size)
		return answer(context, visitor, &route);
	/* The library cannot answer in the middle of a body, so the rest is read and dropped. */
	visitor->too_large |= *size > sizeof(visitor->body) - visitor->length;
	if (!visitor->too_large) {
		memcpy(visitor->body + visitor->length, piece, *size);
		visitor->length += *size;
	}
	*size = 0;
	return MHD_YES;
}

static void await_request(struct visitor *visitor, struct MHD_Connection *connection)
{
	*visitor = (struct visitor){ connection, clock_now() + SECONDS(PATIENCE_SECONDS) };
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
			 enum MHD_RequestTerminationCode reason)
{
	await_request(visitor_of(connection), connection);
}

static void on_connection(void *context, struct MHD_Connection *connection, void **own,
			  enum MHD_ConnectionNotificationCode code)
{
	struct http *http = context;
	struct visitor **place = http->visitor;

	if (code == MHD_CONNECTION_NOTIFY_STARTED) {
		*own = http->visitor[http->count++] = must_alloc(sizeof(struct visitor));
		await_request(*own, connection);
		return;
	}
	while (*place != *own)
		place++;
	*place = http->visitor[--http->count];
	free(*own);
}

/* At its own limit the library would leave a newcomer waiting. */
static enum MHD_Result has_room(void *context, const struct sockaddr *address, socklen_t size)
{
	return ((struct http *)context)->count < MOST_CONNECTIONS ? MHD_YES : MHD_NO;
}

static int listen_on(const struct address *address, struct addrinfo *found)
{
	int fd = must(socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
		      "socket");
	bool v6 = found->ai_family == AF_INET6;
	char port[8];

	setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int));
	if (bind(fd, found->ai_addr, found->ai_addrlen) < 0 || listen(fd, MOST_CONNECTIONS) < 0) {
		log_line(LOG_ERR,
			 "cannot listen on port %d of %s: %s; choose another in [web] listen",
			 address->port, address->host, strerror(errno));
		return -1;
	}
	getsockname(fd, found->ai_addr, &found->ai_addrlen);
	getnameinfo(found->ai_addr, found->ai_addrlen, NULL, 0, port, sizeof(port), NI_NUMERICSERV);
	log_line(LOG_INFO, "listening at http://%s%s%s:%s/", v6 ? "[" : "", address->host,
		 v6 ? "]" : "", port);
	return fd;
}

bool http_open(struct http *http, struct console *console)
{
	const struct address *address = &console->settings->listen;
	struct addrinfo hints = { .ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM }, *found;
	char port[8];
	int fd;

	snprintf(port, sizeof(port), "%d", address->port);
	must(getaddrinfo(address->host, port, &hints, &found), "getaddrinfo");
	fd = listen_on(address, found);
	freeaddrinfo(found);
	if (fd < 0)
		return false;
	http->console = console;
	http->daemon = MHD_start_daemon(
		MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, has_room, http, on_request, http,
		MHD_OPTION_LISTEN_SOCKET, fd, MHD_OPTION_CONNECTION_TIMEOUT, PATIENCE_SECONDS,
		MHD_OPTION_PER_IP_CONNECTION_LIMIT, MOST_FROM_ONE_HOST,
		MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)HEADER_ROOM,
		MHD_OPTION_NOTIFY_CONNECTION, on_connection, http, MHD_OPTION_NOTIFY_COMPLETED,
		on_completed, http, MHD_OPTION_END);
	must(http->daemon ? 0 : -1, "MHD_start_daemon");
	http->fd = MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
	return true;
}

/* The library's own timeout begins again with each byte, however slowly they come. */
static void expire(struct visitor *visitor)
{
	if (visitor->waiting)
		MHD_resume_connection(visitor->connection);
	else
		shutdown(MHD_get_connection_info(visitor->connection,
						 MHD_CONNECTION_INFO_CONNECTION_FD)
				 ->connect_fd,
			 SHUT_RDWR);
	visitor->waiting = false;
	visitor->deadline = NEVER;
}

usec_t http_serve(struct http *http)
{
	MHD_UNSIGNED_LONG_LONG milliseconds;
	usec_t now = clock_now(), next = NEVER;

	for (int i = 0; i < http->count; i++) {
		if (now >= http->visitor[i]->deadline)
			expire(http->visitor[i]);
	}
	http->console->streams.resumed = false;
	MHD_run(http->daemon);
	for (int i = 0; i < http->count; i++)
		next = MIN(next, http->visitor[i]->deadline);
	if (MHD_get_timeout(http->daemon, &milliseconds) == MHD_YES)
		next = MIN(next, clock_now() + MS((usec_t)milliseconds));
	return next;
}

/* The library refuses to stop while any connection is suspended. */
void http_close(struct http *http)
{
	streams_end(&http->console->streams);
	for (int i = 0; i < http->count; i++)
		expire(http->visitor[i]);
	MHD_stop_daemon(http->daemon);
}
