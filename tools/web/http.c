#include <errno.h>
#include <netdb.h>
#include <string.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/log.h"
#include "common/must.h"
#include "tools/web/http.h"
#include "tools/web/peer.h"

/* Less than MAX_CONNECTIONS, so that one host cannot take every connection. */
#define MAX_CONNECTIONS_PER_HOST 128
#define MAX_HEADER_BYTES 16384

static void on_connection(void *context, struct MHD_Connection *connection, void **socket_context,
			  enum MHD_ConnectionNotificationCode code)
{
	struct http *http = context;
	struct peer **slot = http->peer;

	if (code == MHD_CONNECTION_NOTIFY_STARTED) {
		*socket_context = http->peer[http->count++] = peer_create(connection);
		return;
	}
	while (*slot != *socket_context)
		slot++;
	*slot = http->peer[--http->count];
	peer_destroy(*socket_context);
}

/* Refuses a surplus connection at once. libmicrohttpd's own limit would leave it waiting. */
static enum MHD_Result has_room(void *context, const struct sockaddr *address, socklen_t size)
{
	const struct http *http = context;

	/* Linux would also deliver packets for the hotspot's address that came by Ethernet. */
	if (http->is_hotspot && !access_on_hotspot(address))
		return MHD_NO;
	return http->count < MAX_CONNECTIONS ? MHD_YES : MHD_NO;
}

static int listen_on(const struct http *http, const struct address *address, struct addrinfo *found)
{
	int fd = must(socket(found->ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0),
		      "socket");
	bool v6 = found->ai_family == AF_INET6;
	char port[8];

	setsockopt(fd, SOL_SOCKET, SO_REUSEADDR, &(int){ 1 }, sizeof(int));
	/* The hotspot's address exists only while the hotspot is up. */
	if (http->is_hotspot)
		setsockopt(fd, IPPROTO_IP, IP_FREEBIND, &(int){ 1 }, sizeof(int));
	if (bind(fd, found->ai_addr, found->ai_addrlen) < 0 || listen(fd, MAX_CONNECTIONS) < 0) {
		log_line(LOG_ERR,
			 "cannot listen on port %d of %s: %s; choose another address or port in "
			 "[web] listen",
			 address->port, address->host, strerror(errno));
		close(fd);
		return -1;
	}
	getsockname(fd, found->ai_addr, &found->ai_addrlen);
	getnameinfo(found->ai_addr, found->ai_addrlen, NULL, 0, port, sizeof(port), NI_NUMERICSERV);
	log_line(LOG_INFO, "listening at http://%s%s%s:%s/", v6 ? "[" : "", address->host,
		 v6 ? "]" : "", port);
	if (http->console->task.scratch)
		dprintf(STDOUT_FILENO, "{\"port\":%s}", port);
	return fd;
}

bool http_open(struct http *http, const struct address *address)
{
	struct addrinfo hints = { .ai_flags = AI_NUMERICHOST, .ai_socktype = SOCK_STREAM }, *found;
	char port[8];
	int fd;

	snprintf(port, sizeof(port), "%d", address->port);
	must(getaddrinfo(address->host, port, &hints, &found), "getaddrinfo");
	fd = listen_on(http, address, found);
	freeaddrinfo(found);
	if (fd < 0)
		return false;
	http->address = *address;
	http->daemon = MHD_start_daemon(
		MHD_USE_EPOLL | MHD_ALLOW_SUSPEND_RESUME, 0, has_room, http, peer_on_request, http,
		MHD_OPTION_LISTEN_SOCKET, fd, MHD_OPTION_CONNECTION_TIMEOUT, TIMEOUT_SECONDS,
		MHD_OPTION_PER_IP_CONNECTION_LIMIT, MAX_CONNECTIONS_PER_HOST,
		MHD_OPTION_CONNECTION_MEMORY_LIMIT, (size_t)MAX_HEADER_BYTES,
		MHD_OPTION_NOTIFY_CONNECTION, on_connection, http, MHD_OPTION_NOTIFY_COMPLETED,
		peer_on_completed, http, MHD_OPTION_END);
	must(http->daemon ? 0 : -1, "MHD_start_daemon");
	http->fd = MHD_get_daemon_info(http->daemon, MHD_DAEMON_INFO_EPOLL_FD)->epoll_fd;
	return true;
}

usec_t http_serve(struct http *http)
{
	MHD_UNSIGNED_LONG_LONG milliseconds;
	usec_t now = clock_now(), next = NEVER;

	if (!http->daemon)
		return NEVER;
	for (int i = 0; i < http->count; i++)
		peer_tend(http->peer[i], now);
	MHD_run(http->daemon);
	for (int i = 0; i < http->count; i++) {
		peer_check_client(http->peer[i]);
		next = MIN(next, http->peer[i]->deadline);
	}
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
	streams_end(&http->console->show.streams);
	for (int i = 0; i < http->count; i++)
		peer_expire(http->peer[i]);
	MHD_stop_daemon(http->daemon);
	http->daemon = NULL;
	http->fd = -1;
}
