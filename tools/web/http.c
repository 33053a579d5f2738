#include <errno.h>
#include <netdb.h>
#include <netinet/tcp.h>
#include <string.h>

#include "board/runtime/clock.h"
#include "board/runtime/must.h"
#include "daemon/control/request.h"
#include "daemon/log.h"
#include "tools/web/http.h"

/* Less than MAX_CONNECTIONS, so that one host cannot take every connection. */
#define MAX_CONNECTIONS_PER_HOST 128
#define MAX_HEADER_BYTES 16384
/* The time allowed for a whole request to arrive, and for an answer to make any progress. */
#define TIMEOUT_SECONDS 10
#define BEARER "Bearer "

/* One connection, and the state of its current request. */
struct peer {
	struct MHD_Connection *connection;
	usec_t deadline; /* when the request times out or, if `delayed`, when to answer it */
	bool has_headers, secret_checked, delayed, authorized;
	bool too_large;
	usec_t arrived_at; /* when the request was whole, not counting a delay for wrong secrets */
	size_t length;
	char body[REQUEST_LIMIT];
};

static const char *header(struct MHD_Connection *connection, const char *name)
{
	return MHD_lookup_connection_value(connection, MHD_HEADER_KIND, name);
}

static struct peer *peer_of(struct MHD_Connection *connection)
{
	return MHD_get_connection_info(connection, MHD_CONNECTION_INFO_SOCKET_CONTEXT)
		->socket_context;
}

static int socket_of(const struct peer *peer)
{
	return MHD_get_connection_info(peer->connection, MHD_CONNECTION_INFO_CONNECTION_FD)
		->connect_fd;
}

/* Asks the kernel, since a request may have waited there while this program was stalled. */
static usec_t time_of_arrival(const struct peer *peer)
{
	struct tcp_info tcp = { 0 };

	getsockopt(socket_of(peer), IPPROTO_TCP, TCP_INFO, &tcp, &(socklen_t){ sizeof(tcp) });
	return clock_now() - MS((usec_t)tcp.tcpi_last_data_recv);
}

static enum MHD_Result send_answer(struct peer *peer, const struct route *route,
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
	peer->deadline = NEVER;
	result = MHD_queue_response(peer->connection, answer.code, answer.response);
	MHD_destroy_response(answer.response);
	return result;
}

static enum MHD_Result refuse(struct peer *peer, const struct route *route, unsigned code,
			      const char *message)
{
	return send_answer(peer, route, console_refuse(route, code, message));
}

/* Returns why a request is forbidden even with the correct secret, or NULL if it is not. */
static const char *why_forbidden(const struct web_settings *settings,
				 struct MHD_Connection *connection, const struct route *route)
{
	const char *host = header(connection, "Host");

	if (route->target == TARGET_PAGE)
		return NULL;
	if (route->target == TARGET_LINK)
		return settings->links && *settings->secret
			       ? NULL
			       : "links are off; set [web] links and secret";
	if (!access_same_origin(header(connection, "Origin"), host))
		return "the request came from another web site; use the cabinet's own page";
	if (*settings->secret)
		return NULL;
	if (route->target == TARGET_COMMAND)
		return "the console is read-only; set [web] secret";
	return access_local_host(host)
		       ? NULL
		       : "that host name is not local; use the IP address, or set [web] secret";
}

/* Sets `authorized`. Returns the time at which to answer the request, or NEVER to refuse it. */
static usec_t check_secret(struct http *http, struct peer *peer, const struct route *route)
{
	const char *secret = http->console->settings->secret, *given = route->secret;
	const char *authorization = header(peer->connection, "Authorization");
	size_t length = route->secret_length;

	if (!given && authorization && strncasecmp(authorization, BEARER, strlen(BEARER)) == 0) {
		given = authorization + strlen(BEARER);
		length = strlen(given);
	}
	peer->secret_checked = true;
	peer->authorized = route->target == TARGET_PAGE || !*secret;
	if (peer->authorized || !given)
		return 0;
	peer->authorized = access_secret_matches(secret, given, length);
	return access_answer_time(
		&http->guesses,
		MHD_get_connection_info(peer->connection, MHD_CONNECTION_INFO_CLIENT_ADDRESS)
			->client_addr,
		!peer->authorized && access_is_new_guess(&http->guesses, given, length),
		clock_now());
}

static enum MHD_Result answer(struct http *http, struct peer *peer, const struct route *route)
{
	const char *forbidden = why_forbidden(http->console->settings, peer->connection, route);

	if (peer->too_large)
		return refuse(peer, route, MHD_HTTP_CONTENT_TOO_LARGE,
			      "the body is too long; send one command, such as reset");
	if (forbidden)
		return refuse(peer, route, MHD_HTTP_FORBIDDEN, forbidden);
	if (!peer->secret_checked) {
		peer->deadline = check_secret(http, peer, route);
		if (peer->deadline == NEVER)
			return refuse(peer, route, MHD_HTTP_TOO_MANY_REQUESTS,
				      "too many wrong secrets; wait a few seconds");
		peer->delayed = peer->deadline > clock_now();
		peer->arrived_at = time_of_arrival(peer) + MAX(peer->deadline - clock_now(), 0);
	}
	if (peer->delayed) {
		MHD_suspend_connection(peer->connection);
		return MHD_YES;
	}
	if (!peer->authorized)
		return refuse(peer, route, MHD_HTTP_UNAUTHORIZED,
			      route->target == TARGET_LINK
				      ? "the secret is wrong, or is not written as a URL needs it; "
					"copy the link from the console"
				      : "the secret is missing or wrong");
	return send_answer(peer, route,
			   console_answer(http->console, peer->connection, route, peer->body,
					  peer->length, peer->arrived_at));
}

/* libmicrohttpd calls this for the headers, for each chunk of the body, and then for the answer. */
static enum MHD_Result on_request(void *context, struct MHD_Connection *connection,
				  const char *path, const char *method, const char *version,
				  const char *chunk, size_t *size, void **state)
{
	struct peer *peer = peer_of(connection);
	struct route route = route_find(method, path);

	if (!peer->has_headers) {
		const char *length = header(connection, "Content-Length");

		peer->has_headers = true;
		*state = peer;
		peer->too_large = length && strtoull(length, NULL, 10) > sizeof(peer->body);
		return peer->too_large ? answer(context, peer, &route) : MHD_YES;
	}
	if (!*size)
		return answer(context, peer, &route);
	/* libmicrohttpd cannot answer during a body, so the excess is read and dropped. */
	peer->too_large |= *size > sizeof(peer->body) - peer->length;
	if (!peer->too_large) {
		memcpy(peer->body + peer->length, chunk, *size);
		peer->length += *size;
	}
	*size = 0;
	return MHD_YES;
}

static void await_request(struct peer *peer, struct MHD_Connection *connection)
{
	*peer = (struct peer){ connection, clock_now() + SECONDS(TIMEOUT_SECONDS) };
}

static void on_completed(void *context, struct MHD_Connection *connection, void **state,
			 enum MHD_RequestTerminationCode reason)
{
	await_request(peer_of(connection), connection);
}

static void on_connection(void *context, struct MHD_Connection *connection, void **socket_context,
			  enum MHD_ConnectionNotificationCode code)
{
	struct http *http = context;
	struct peer **slot = http->peer;

	if (code == MHD_CONNECTION_NOTIFY_STARTED) {
		*socket_context = http->peer[http->count++] = must_alloc(sizeof(struct peer));
		await_request(*socket_context, connection);
		return;
	}
	while (*slot != *socket_context)
		slot++;
	*slot = http->peer[--http->count];
	free(*socket_context);
}

/* Refuses a surplus connection at once. libmicrohttpd's own limit would leave it waiting. */
static enum MHD_Result has_room(void *context, const struct sockaddr *address, socklen_t size)
{
	return ((struct http *)context)->count < MAX_CONNECTIONS ? MHD_YES : MHD_NO;
}

static int listen_on(const struct address *address, struct addrinfo *found)
{
	int fd = must(socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
		      "socket");
	bool v6 = found->ai_family == AF_INET6;
	char port[8];

	setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int));
	if (bind(fd, found->ai_addr, found->ai_addrlen) < 0 || listen(fd, MAX_CONNECTIONS) < 0) {
		log_line(LOG_ERR,
			 "cannot listen on port %d of %s: %s; choose another address or port in "
			 "[web] listen",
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
		MHD_OPTION_LISTEN_SOCKET, fd, MHD_OPTION_CONNECTION_TIMEOUT, TIMEOUT_SECONDS,
		MHD_OPTION_PER_IP_CONNECTION_LIMIT, MAX_CONNECTIONS_PER_HOST,
		MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)MAX_HEADER_BYTES,
		MHD_OPTION_NOTIFY_CONNECTION, on_connection, http, MHD_OPTION_NOTIFY_COMPLETED,
		on_completed, http, MHD_OPTION_END);
	must(http->daemon ? 0 : -1, "MHD_start_daemon");
	http->fd = MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
	return true;
}

/*
 * Resumes a delayed request, or closes a connection whose request is late. libmicrohttpd's own
 * timeout restarts with each byte, so it would never close a client that sends very slowly.
 */
static void expire(struct peer *peer)
{
	if (peer->delayed)
		MHD_resume_connection(peer->connection);
	else
		shutdown(socket_of(peer), SHUT_RDWR);
	peer->delayed = false;
	peer->deadline = NEVER;
}

usec_t http_serve(struct http *http)
{
	MHD_UNSIGNED_LONG_LONG milliseconds;
	usec_t now = clock_now(), next = NEVER;

	for (int i = 0; i < http->count; i++) {
		if (now >= http->peer[i]->deadline)
			expire(http->peer[i]);
	}
	http->console->streams.resumed = false;
	MHD_run(http->daemon);
	for (int i = 0; i < http->count; i++)
		next = MIN(next, http->peer[i]->deadline);
	if (MHD_get_timeout(http->daemon, &milliseconds) == MHD_YES)
		next = MIN(next, clock_now() + MS((usec_t)milliseconds));
	return next;
}

/* Resumes every connection first, because libmicrohttpd cannot stop while one is suspended. */
void http_close(struct http *http)
{
	if (!http->daemon)
		return;
	streams_end(&http->console->streams);
	for (int i = 0; i < http->count; i++)
		expire(http->peer[i]);
	MHD_stop_daemon(http->daemon);
	http->daemon = NULL;
	http->fd = -1;
}
