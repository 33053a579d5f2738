#include <errno.h>
#include <inttypes.h>
#include <poll.h>
#include <stdarg.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/clock.h"
#include "protocol/client.h"
#include "protocol/request.h"

#define REPLY_TIMEOUT_MS 5000
#define RESTORE_TIMEOUT SECONDS(30)

bool client_open(struct client *client, const char *path, bool reserved)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	/* connect() waits this long for a frozen daemon whose backlog is full. */
	struct timeval timeout = { .tv_sec = 5 };
	int error;

	client->length = 0;
	client->fd = -1;
	errno = ENAMETOOLONG;
	if (strlen(path) >= sizeof(address.sun_path))
		return false;
	strcpy(address.sun_path, path);
	client->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	if (client->fd < 0)
		return false;
	setsockopt(client->fd, SOL_SOCKET, SO_SNDTIMEO, &timeout, sizeof(timeout));
	/* With only a family as its address, the kernel chooses a name. */
	if ((!reserved ||
	     bind(client->fd, (struct sockaddr *)&address, sizeof(address.sun_family)) == 0) &&
	    connect(client->fd, (struct sockaddr *)&address, sizeof(address)) == 0)
		return true;
	error = errno;
	client_close(client);
	errno = error;
	return false;
}

bool client_found_no_daemon(void)
{
	return errno == ENOENT || errno == ECONNREFUSED;
}

void client_close(struct client *client)
{
	if (client->fd >= 0)
		close(client->fd);
	client->fd = -1;
}

void client_send(struct client *client, const char *format, ...)
{
	char line[REQUEST_LIMIT + 1];
	va_list arguments;
	size_t length;

	va_start(arguments, format);
	vsnprintf(line, sizeof(line), format, arguments);
	va_end(arguments);
	length = strlen(line);
	line[length++] = '\n';
	/* A failure shows at the next read. */
	send(client->fd, line, length, MSG_NOSIGNAL);
}

void client_send_by(struct client *client, const char *request, usec_t deadline)
{
	client_send(client, DEADLINE_PREFIX " %" PRId64 " %s", MAX(deadline, 0), request);
}

bool client_pending(const struct client *client)
{
	return memchr(client->buffer, '\n', client->length);
}

json_t *client_read(struct client *client, int timeout)
{
	struct pollfd readable = { .fd = client->fd, .events = POLLIN };
	const char *newline;
	json_t *message;
	size_t size;

	while (!(newline = memchr(client->buffer, '\n', client->length))) {
		ssize_t got = 0;

		if (poll(&readable, 1, timeout) > 0)
			got = read(client->fd, client->buffer + client->length,
				   sizeof(client->buffer) - client->length);
		if (got <= 0)
			return NULL;
		client->length += (size_t)got;
	}
	size = (size_t)(newline + 1 - client->buffer);
	message = json_loadb(client->buffer, size, 0, NULL);
	client->length -= size;
	memmove(client->buffer, client->buffer + size, client->length);
	return message;
}

json_t *client_ask(struct client *client, const char *request)
{
	client_send_by(client, request, clock_now() + MS(REPLY_TIMEOUT_MS - 500));
	return client_read(client, REPLY_TIMEOUT_MS);
}

/* Repeats a request for as long as the reply is `unfinished`. Takes over the first reply. */
static json_t *await_result(struct client *client, json_t *reply, const char *request)
{
	usec_t deadline = clock_now() + RESTORE_TIMEOUT;

	while (text_is(reply, "error", "unfinished") && clock_now() < deadline) {
		json_decref(reply);
		usleep(MS(20));
		reply = client_ask(client, request);
	}
	return reply;
}

json_t *client_undo_restore(struct client *client, int64_t id)
{
	char line[40];
	json_t *reply;

	sprintf(line, "undo-restore %" PRId64, id);
	reply = client_ask(client, line);
	sprintf(line, "undone %" PRId64, id);
	return await_result(client, reply, line);
}

json_t *client_ask_with_file(struct client *client, const char *request, int fd)
{
	struct iovec text[] = { { (char *)request, strlen(request) }, { "\n", 1 } };
	union {
		struct cmsghdr header;
		char room[CMSG_SPACE(sizeof(fd))];
	} control = { { .cmsg_len = CMSG_LEN(sizeof(fd)),
			.cmsg_level = SOL_SOCKET,
			.cmsg_type = SCM_RIGHTS } };

	memcpy(CMSG_DATA(&control.header), &fd, sizeof(fd));
	sendmsg(client->fd,
		&(struct msghdr){ .msg_iov = text,
				  .msg_iovlen = LENGTH(text),
				  .msg_control = &control,
				  .msg_controllen = sizeof(control) },
		MSG_NOSIGNAL);
	return client_read(client, REPLY_TIMEOUT_MS);
}

json_t *client_restore(struct client *client, int fd, int64_t id)
{
	char line[40];
	json_t *reply;

	sprintf(line, "restore-fd %" PRId64, id);
	reply = client_ask_with_file(client, line, fd);
	sprintf(line, "restored %" PRId64, id);
	return await_result(client, reply, line);
}
