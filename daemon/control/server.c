#include <errno.h>
#include <grp.h>
#include <libgen.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/file.h"
#include "common/log.h"
#include "common/must.h"
#include "daemon/control/server.h"

#define SOCKET_FLAGS (SOCK_CLOEXEC | SOCK_NONBLOCK)
#define LISTENER MAX_CLIENTS

static int watch(struct server *server, int operation, int fd, uint32_t events, long token)
{
	struct epoll_event event = { .events = events, .data.u32 = (uint32_t)token };

	return epoll_ctl(server->epoll, operation, fd, &event);
}

/* Removes the socket of a daemon that is gone, and nothing else. */
static void remove_if_stale(const struct sockaddr_un *address)
{
	int fd = must(socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0), "socket");
	struct stat status;

	if (lstat(address->sun_path, &status) == 0 && S_ISSOCK(status.st_mode) &&
	    connect(fd, (const struct sockaddr *)address, sizeof(*address)) < 0 &&
	    errno == ECONNREFUSED)
		unlink(address->sun_path);
	close(fd);
}

static int listen_at(int fd, const char *path)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	char folder[sizeof(address.sun_path)];
	const struct group *group;
	mode_t mask;
	int result;

	errno = *path ? ENAMETOOLONG : ENOENT;
	if (!*path || strlen(path) >= sizeof(address.sun_path))
		return -1;
	strcpy(address.sun_path, path);
	mkdir(dirname(strcpy(folder, path)), 0755);
	remove_if_stale(&address);
	mask = umask(0117);
	result = bind(fd, (struct sockaddr *)&address, sizeof(address));
	umask(mask);
	if (result < 0)
		return -1;
	/* The unit runs in that group already; this is for a daemon started by hand. */
	group = geteuid() == 0 ? getgrnam("simon") : NULL;
	if (group && chown(path, 0, group->gr_gid) < 0)
		log_line(LOG_WARNING, "cannot give %s to the simon group: %s", path,
			 strerror(errno));
	return listen(fd, 4 * MAX_CLIENTS);
}

bool server_open(struct server *server, const char *path)
{
	*server = (struct server){ .path = path };
	for (int i = 0; i < MAX_CLIENTS; i++)
		server->client[i] = (struct connection){ .fd = -1, .file = -1 };
	server->listener = must(socket(AF_UNIX, SOCK_STREAM | SOCKET_FLAGS, 0), "socket");
	if (listen_at(server->listener, path) < 0) {
		log_line(LOG_ERR, "cannot listen on %s: %s; %s another path with --socket", path,
			 strerror(errno),
			 errno == EADDRINUSE ? "stop the simond that has it, or give" : "give");
		close(server->listener);
		return false;
	}
	server->epoll = must(epoll_create1(EPOLL_CLOEXEC), "epoll_create");
	must(watch(server, EPOLL_CTL_ADD, server->listener, EPOLLIN, LISTENER), "epoll_ctl");
	return true;
}

static void drop(struct server *server, struct connection *client)
{
	file_close(client->fd, 0);
	file_close(client->file, 0);
	server->abandoned |= client->held;
	*client = (struct connection){ .fd = -1, .file = -1 };
}

void server_close(struct server *server)
{
	unlink(server->path);
	for (int i = 0; i < MAX_CLIENTS; i++)
		drop(server, &server->client[i]);
	close(server->listener);
	close(server->epoll);
}

/* Returns the message as a line, which the caller frees. It is not terminated. */
static char *encode(json_t *message, size_t *length)
{
	char *line = json_dumps(message, JSON_COMPACT | JSON_REAL_PRECISION(6));

	json_decref(message);
	*length = line ? strlen(line) + 1 : 0;
	if (line)
		line[*length - 1] = '\n';
	return line;
}

static void send_line(struct connection *client, const char *line, size_t length)
{
	ssize_t sent = client->deaf || !line ? 0 : send(client->fd, line, length, MSG_NOSIGNAL);

	if (client->deaf || (line && sent == (ssize_t)length))
		return;
	client->cut_off = sent >= 0 || errno == EAGAIN;
	client->deaf = true;
	client->interest = INTEREST_REPLIES;
	/* The client can send no more. It is dropped once all that it sent has been read. */
	shutdown(client->fd, SHUT_RDWR);
}

void server_send(struct connection *client, json_t *message)
{
	size_t length;
	char *line = encode(message, &length);

	send_line(client, line, length);
	free(line);
}

void server_broadcast(struct server *server, enum interest interest, json_t *message)
{
	size_t length;
	char *line = encode(message, &length);

	for (int i = 0; i < MAX_CLIENTS; i++) {
		if (server->client[i].interest >= interest)
			send_line(&server->client[i], line, length);
	}
	free(line);
}

bool server_has(const struct server *server, enum interest interest)
{
	for (int i = 0; i < MAX_CLIENTS; i++) {
		if (server->client[i].interest >= interest)
			return true;
	}
	return false;
}

static void turn_away(struct server *server, struct connection *client, json_t *refusal)
{
	char unread[4096];

	server_send(client, refusal);
	/* Closing on unread input would reset the connection before the client has read why. */
	recv(client->fd, unread, sizeof(unread), 0);
	drop(server, client);
}

bool server_has_work(const struct server *server)
{
	return poll(&(struct pollfd){ .fd = server->epoll, .events = POLLIN }, 1, 0) > 0;
}

static void admit(struct server *server)
{
	struct connection newcomer = { .file = -1 }, *place = NULL;
	struct sockaddr_un address;
	socklen_t size = sizeof(address);
	int places;

	/* A client that is leaving is dropped first, so that its place is free. */
	for (int i = 0; i < MAX_CLIENTS; i++) {
		if (server->client[i].deaf)
			return;
	}
	newcomer.fd = accept4(server->listener, (struct sockaddr *)&address, &size, SOCKET_FLAGS);
	if (newcomer.fd < 0)
		return;
	places = size > sizeof(address.sun_family) ? MAX_CLIENTS : PUBLIC_PLACES;
	while (!place && places--)
		place = server->client[places].fd < 0 ? &server->client[places] : NULL;
	if (place &&
	    watch(server, EPOLL_CTL_ADD, newcomer.fd, EPOLLIN, place - server->client) == 0)
		*place = newcomer;
	else
		turn_away(server, &newcomer,
			  make_refusal("busy", "too many clients; close one and try again"));
}

/* Receives text, and keeps a descriptor that comes with it. */
static ssize_t receive(struct connection *client, struct iovec text)
{
	union {
		struct cmsghdr header;
		char room[CMSG_SPACE(sizeof(int))];
	} control;
	struct msghdr message = { .msg_iov = &text,
				  .msg_iovlen = 1,
				  .msg_control = &control,
				  .msg_controllen = CMSG_LEN(sizeof(int)) };
	ssize_t size = recvmsg(client->fd, &message, MSG_CMSG_CLOEXEC);

	if (size > 0 && CMSG_FIRSTHDR(&message) && control.header.cmsg_type == SCM_RIGHTS) {
		file_close(client->file, 0);
		memcpy(&client->file, CMSG_DATA(&control.header), sizeof(int));
	}
	return size;
}

/* Reads no further than the end of one line, and returns whether it has come. */
static bool read_line(struct server *server, struct connection *client, uint32_t events)
{
	char *end = client->line + client->length, *newline;
	ssize_t size = recv(client->fd, end, sizeof(client->line) - client->length, MSG_PEEK);

	if (size > 0) {
		newline = memchr(end, '\n', (size_t)size);
		size = receive(client,
			       (struct iovec){ end, (size_t)(newline ? newline + 1 - end : size) });
		client->length += (size_t)MAX(size - !!newline, 0);
		return newline || client->length > REQUEST_LIMIT;
	}
	if (size < 0 && errno == EAGAIN)
		return false;
	if (size <= 0 && client->length && !client->cut_off)
		return true;
	/* A watcher may close its sending half, as "echo watch | socat" does, and listen on. */
	if (size == 0 && client->interest && !client->deaf && !(events & (EPOLLHUP | EPOLLERR)))
		watch(server, EPOLL_CTL_MOD, client->fd, 0, client - server->client);
	else
		drop(server, client);
	return false;
}

struct connection *server_next(struct server *server, struct request *request)
{
	struct epoll_event event;
	struct connection *client;
	size_t length;

	if (epoll_wait(server->epoll, &event, 1, 0) < 1)
		return NULL;
	if (event.data.u32 == LISTENER) {
		admit(server);
		return NULL;
	}
	client = &server->client[event.data.u32];
	if (!read_line(server, client, event.events))
		return NULL;
	length = client->length;
	client->length = 0;
	if (request_parse(request, client->line, length))
		return client;
	if (length > REQUEST_LIMIT)
		turn_away(server, client, make_refusal("usage", request->problem));
	else
		server_send(client, make_refusal("usage", request->problem));
	return NULL;
}
