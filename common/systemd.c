#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/systemd.h"

/* systemd ignores a longer message. */
#define MESSAGE_SIZE 4096

void systemd_notify(const char *format, ...)
{
	const char *path = getenv("NOTIFY_SOCKET");
	struct sockaddr_un address = { AF_UNIX };
	size_t length = path ? strlen(path) : 0;
	char message[MESSAGE_SIZE];
	va_list arguments;
	int fd;

	if (!length || length >= sizeof(address.sun_path))
		return;
	memcpy(address.sun_path, path, length);
	/* An @ stands for the zero byte that begins an abstract address. */
	if (*path == '@')
		address.sun_path[0] = '\0';
	va_start(arguments, format);
	vsnprintf(message, sizeof(message), format, arguments);
	va_end(arguments);
	fd = socket(AF_UNIX, SOCK_DGRAM | SOCK_CLOEXEC, 0);
	if (fd < 0)
		return;
	sendto(fd, message, strlen(message), MSG_NOSIGNAL, (struct sockaddr *)&address,
	       (socklen_t)(offsetof(struct sockaddr_un, sun_path) + length));
	close(fd);
}

usec_t systemd_watchdog(void)
{
	const char *microseconds = getenv("WATCHDOG_USEC");

	return microseconds ? strtoll(microseconds, NULL, 10) : 0;
}
