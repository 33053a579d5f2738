#include <errno.h>
#include <poll.h>
#include <stdarg.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "daemon/control/request.h"
#include "tools/simonctl/ctl.h"

bool link_open(struct link *link, const char *path)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	/* connect() waits this long for a frozen daemon whose backlog is full. */
	struct timeval patience = { .tv_sec = 5 };
	int error;

	link->length = 0;
	link->fd = -1;
	errno = ENAMETOOLONG;
	if (strlen(path) >= sizeof(address.sun_path))
		return false;
	strcpy(address.sun_path, path);
	link->fd = socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0);
	if (link->fd < 0)
		return false;
	setsockopt(link->fd, SOL_SOCKET, SO_SNDTIMEO, &patience, sizeof(patience));
	if (connect(link->fd, (struct sockaddr *)&address, sizeof(address)) == 0)
		return true;
	error = errno;
	link_close(link);
	errno = error;
	return false;
}

void link_close(struct link *link)
{
	if (link->fd >= 0)
		close(link->fd);
	link->fd = -1;
}

void link_send(struct link *link, const char *format, ...)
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
	send(link->fd, line, length, MSG_NOSIGNAL);
}

bool link_pending(const struct link *link)
{
	return memchr(link->buffer, '\n', link->length);
}

json_t *link_read(struct link *link, int patience)
{
	struct pollfd readable = { .fd = link->fd, .events = POLLIN };
	const char *newline;
	json_t *message;
	size_t size;

	while (!(newline = memchr(link->buffer, '\n', link->length))) {
		ssize_t got = 0;

		if (poll(&readable, 1, patience) > 0)
			got = read(link->fd, link->buffer + link->length,
				   sizeof(link->buffer) - link->length);
		if (got <= 0)
			return NULL;
		link->length += (size_t)got;
	}
	size = (size_t)(newline + 1 - link->buffer);
	message = json_loadb(link->buffer, size, 0, NULL);
	link->length -= size;
	memmove(link->buffer, link->buffer + size, link->length);
	return message;
}

const char *text_of(const json_t *message, const char *key)
{
	const char *text = json_string_value(json_object_get(message, key));

	return text ? text : "";
}

int number_of(const json_t *message, const char *key)
{
	return (int)json_integer_value(json_object_get(message, key));
}

bool flag_of(const json_t *message, const char *key)
{
	return json_object_get(message, key) == json_true();
}

bool text_is(const json_t *message, const char *key, const char *text)
{
	return strcmp(text_of(message, key), text) == 0;
}

bool accepts(const json_t *status, const char *word)
{
	const json_t *item;
	size_t i;

	json_array_foreach(json_object_get(status, "accepts"), i, item) {
		if (json_is_string(item) && strcmp(json_string_value(item), word) == 0)
			return true;
	}
	return false;
}
