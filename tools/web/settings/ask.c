#include <string.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include "common/must.h"
#include "common/program.h"
#include "config/file.h"
#include "tools/admin/protocol.h"
#include "tools/web/settings/ask.h"

const char *task_config(const struct task *task)
{
	return task->config ? task->config : config_place();
}

json_t *task_json(const struct task *task)
{
	return json_loadfd(task->body, 0, NULL);
}

json_t *task_finish(struct holdings *holdings)
{
	json_t *refusal =
		holdings_release(holdings) ? NULL : make_refusal("unavailable", holdings->problem);

	holdings_close(holdings);
	return refusal;
}

json_t *ask_cabinet(const struct task *task, const char *request)
{
	struct client client;
	json_t *reply =
		client_open(&client, task->socket, true) ? client_ask(&client, request) : NULL;

	client_close(&client);
	return reply ? reply
		     : make_refusal("unavailable", "the cabinet does not answer; try again");
}

/* Runs the helper that lies beside this program, as the same user. Returns a socket to it. */
static int start_scratch_helper(const char *config)
{
	int ends[2];

	must(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), "socketpair");
	program_start((char *[]){ "simon-admin", "--scratch", (char *)config, NULL }, environ,
		      (struct child_streams){ .input = ends[1], .output = ends[1] });
	close(ends[1]);
	return ends[0];
}

static int connect_to_helper(void)
{
	struct sockaddr_un address = { AF_UNIX, ADMIN_SOCKET };
	int fd = must(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0), "socket");

	if (connect(fd, (struct sockaddr *)&address, sizeof(address)) == 0)
		return fd;
	close(fd);
	return -1;
}

static json_t *exchange(int fd, const json_t *fields, const char *body, size_t size)
{
	char *line = json_dumps(fields, JSON_COMPACT);
	json_t *reply;
	ssize_t sent = dprintf(fd, "%s\n", line);

	/* The helper may refuse before it has read all of the body. Its reply can still be read. */
	while (sent > 0 && size && (sent = write(fd, body, size)) > 0) {
		body += sent;
		size -= (size_t)sent;
	}
	reply = json_loadfd(fd, JSON_DISABLE_EOF_CHECK, NULL);
	free(line);
	close(fd);
	return reply ? reply
		     : make_refusal("unavailable", "the helper stopped, so it is not known whether "
						   "that was done; load the page again to see");
}

json_t *ask_admin(const struct task *task, const char *operation, json_t *fields, const char *body,
		  size_t size)
{
	json_t *header = json_pack("{ss ss sI sb}", "operation", operation, "secret", task->secret,
				   "size", (json_int_t)size, "by_hotspot", task->by_hotspot);
	json_t *reply;
	int fd;

	json_object_update_new(header, fields);
	if (!task->scratch && strcmp(task_config(task), config_place()) != 0)
		reply = make_refusal("ignored", "simon-web was started with a --config of its own, "
						"which cannot be changed here; edit that file");
	else if ((fd = task->scratch ? start_scratch_helper(task_config(task))
				     : connect_to_helper()) < 0)
		reply = make_refusal("unavailable",
				     "the helper is not running, so nothing is changed; "
				     "enable and start simon-admin.socket");
	else
		reply = exchange(fd, header, body, size);
	json_decref(header);
	return reply;
}
