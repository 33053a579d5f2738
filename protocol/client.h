/* A connection to simond. */
#pragma once

#include "protocol/message.h"

struct client {
	int fd; /* -1 while it is closed */
	size_t length;
	char buffer[32768];
};

/*
 * Sets errno on failure. With `reserved`, it may use the places that simond keeps for the cabinet's
 * own programs. Use that for such a program or a short request, and not for a person's watch.
 */
bool client_open(struct client *client, const char *path, bool reserved);
/* Returns whether the errno of a failed client_open() shows that simond is not running. */
bool client_found_no_daemon(void);
void client_close(struct client *client);
__attribute__((format(printf, 2, 3))) void client_send(struct client *client, const char *format,
						       ...);
/* Sends a request that simond will refuse after `deadline`, a time from clock_now(). */
void client_send_by(struct client *client, const char *request, usec_t deadline);
/* Returns whether client_read() has a message ready. */
bool client_pending(const struct client *client);
/* Returns a message, which the caller owns. Returns NULL if simond has gone, or after `timeout` ms.
 */
json_t *client_read(struct client *client, int timeout);
/* Sends a request, and waits a few seconds for the reply. It is not carried out after that. */
json_t *client_ask(struct client *client, const char *request);
/* Sends a request together with an open file, and waits a few seconds for the reply. */
json_t *client_ask_with_file(struct client *client, const char *request, int fd);
/*
 * Has simond restore the backup that is open as `fd`, and waits up to 30 s for the result. Returns
 * the last reply, or NULL if simond stopped answering. The same `id` never restores twice.
 */
json_t *client_restore(struct client *client, int fd, int64_t id);
/* Has simond undo the restore with that id, if it is the last one, and waits in the same way. */
json_t *client_undo_restore(struct client *client, int64_t id);
