#include <netdb.h>
#include <netinet/tcp.h>
#include <string.h>

#include "common/clock.h"
#include "common/must.h"
#include "tools/web/admission.h"
#include "tools/web/peer.h"

/* A report waits for a free job in steps, for ten seconds in all. */
#define WAIT_FOR_JOB MS(25)
#define MOST_WAITS 400

/* With more connections than this, none is kept open for a next request. */
#define CROWD 48

static int peers;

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

/* A venue's own network may have the same range of addresses, so this goes by the local one. */
static bool came_by_hotspot(const struct peer *peer)
{
	struct sockaddr_storage local;
	socklen_t size = sizeof(local);
	char text[NI_MAXHOST] = "";

	if (getsockname(socket_of(peer), (struct sockaddr *)&local, &size) == 0)
		getnameinfo((struct sockaddr *)&local, size, text, sizeof(text), NULL, 0,
			    NI_NUMERICHOST);
	return strcmp(text, HOTSPOT_ADDRESS) == 0 || strcmp(text, "::ffff:" HOTSPOT_ADDRESS) == 0;
}

/* Asks the kernel, since a request may have waited there while this program was stalled. */
static usec_t time_of_arrival(const struct peer *peer)
{
	struct tcp_info tcp = { 0 };

	getsockopt(socket_of(peer), IPPROTO_TCP, TCP_INFO, &tcp, &(socklen_t){ sizeof(tcp) });
	return clock_now() - MS((usec_t)tcp.tcpi_last_data_recv);
}

static enum MHD_Result send_answer(struct peer *peer, struct answer answer)
{
	/* The page's own files have said how long they may be kept. */
	bool may_be_kept =
		answer.response && MHD_get_response_header(answer.response, "Cache-Control");
	const char *const headers[][2] = {
		{ "Content-Type", answer.type },
		{ "Cache-Control", may_be_kept ? NULL : "no-store" },
		/* nginx must pass on a stream at once. */
		{ "X-Accel-Buffering", may_be_kept ? NULL : "no" },
		{ "X-Content-Type-Options", "nosniff" },
		{ "Referrer-Policy", "no-referrer" },
		{ "Content-Security-Policy",
		  "default-src 'self'; img-src data:; form-action 'none'; frame-ancestors 'none'" },
		{ "Access-Control-Allow-Origin", peer->route->access == ACCESS_LINK ? "*" : NULL },
		{ "WWW-Authenticate", answer.code == MHD_HTTP_UNAUTHORIZED ? "Bearer" : NULL },
		{ "Connection", peers > CROWD ? "close" : NULL },
	};
	enum MHD_Result result;

	for (int i = 0; answer.response && i < LENGTH(headers); i++) {
		if (headers[i][1])
			MHD_add_response_header(answer.response, headers[i][0], headers[i][1]);
	}
	peer->state = PEER_ANSWERING;
	peer->deadline = NEVER;
	result = MHD_queue_response(peer->connection, answer.code, answer.response);
	MHD_destroy_response(answer.response);
	return result;
}

static enum MHD_Result refuse(struct peer *peer, unsigned code, const char *message)
{
	return send_answer(peer, route_refuse(peer->route, code, message));
}

static enum MHD_Result refuse_body(struct peer *peer)
{
	char message[80];

	snprintf(message, sizeof(message), "that is larger than %zu KiB; send a smaller one",
		 peer->route->body_limit >> 10);
	if (peer->route->job && peer->route->body_limit)
		return refuse(peer, MHD_HTTP_CONTENT_TOO_LARGE, message);
	return refuse(peer, MHD_HTTP_CONTENT_TOO_LARGE,
		      peer->route->body_limit
			      ? "the body is too long; send one command, such as reset"
			      : "this request takes no body; leave it out");
}

/* When the connection is resumed, libmicrohttpd repeats the call for the headers. */
static enum MHD_Result delay(struct peer *peer, usec_t until)
{
	peer->state = PEER_DELAYED;
	peer->deadline = until;
	MHD_suspend_connection(peer->connection);
	return MHD_YES;
}

/* Refuses a request, or makes room for its body. */
static enum MHD_Result admit(const struct http *http, struct peer *peer, const char *path)
{
	const char *length = peer_header(peer, "Content-Length"), *why;
	unsigned refusal = admission_check(http, peer, path, &why);
	bool is_report = peer->route->access != ACCESS_ADMIN;

	if (refusal)
		return refuse(peer, refusal, why);
	if (length && strtoull(length, NULL, 10) > peer->route->body_limit)
		return refuse_body(peer);
	if (!peer->route->job)
		peer->body = must_alloc(peer->route->body_limit + 1);
	else if (!(peer->job = job_open(is_report ? POOL_REPORTS : POOL_SETTINGS)))
		return is_report && ++peer->waits < MOST_WAITS
			       ? delay(peer, clock_now() + WAIT_FOR_JOB)
			       : refuse(peer, MHD_HTTP_SERVICE_UNAVAILABLE,
					"the cabinet is busy with other requests; try again");
	peer->state = PEER_RECEIVING;
	if (peer->delay || peer->waits)
		peer->deadline = clock_now() + SECONDS(TIMEOUT_SECONDS);
	return MHD_YES;
}

/* Checks access, before any of the body is read. */
static enum MHD_Result on_headers(struct http *http, struct peer *peer, const char *path)
{
	const char *forbidden = admission_why_forbidden(http->console->settings, peer);
	usec_t answer_time;

	if (forbidden)
		return refuse(peer, MHD_HTTP_FORBIDDEN, forbidden);
	answer_time = admission_time(http, peer, path);
	if (answer_time == NEVER)
		return refuse(peer, MHD_HTTP_TOO_MANY_REQUESTS,
			      "too many wrong secrets; wait a few seconds");
	peer->delay = MAX(answer_time - clock_now(), 0);
	return peer->delay ? delay(peer, answer_time) : admit(http, peer, path);
}

/* When the job has ended, the connection is resumed, and libmicrohttpd asks for the answer again.
 */
static enum MHD_Result start_job(const struct http *http, struct peer *peer,
				 const struct http_request *request)
{
	struct task task = http->console->task;

	task.request = request;
	task.secret = http->console->settings->admin_secret;
	task.by_hotspot = came_by_hotspot(peer);
	task.name = request->path + strcspn(peer->route->path, "*");
	job_start(peer->job, peer->route->job, task);
	peer->state = PEER_WORKING;
	peer->deadline = NEVER;
	MHD_suspend_connection(peer->connection);
	return MHD_YES;
}

/* libmicrohttpd cannot answer during a body, so the excess is read and dropped. */
static bool take_chunk(struct peer *peer, const char *chunk, size_t size)
{
	if (size > peer->route->body_limit - peer->length)
		peer->state = PEER_DISCARDING;
	if (peer->state == PEER_DISCARDING)
		return true;
	peer->length += size;
	if (!peer->route->job)
		return memcpy(peer->body + peer->length - size, chunk, size);
	/* An upload may take as long as it needs, while it makes progress. */
	peer->deadline = clock_now() + SECONDS(TIMEOUT_SECONDS);
	return job_add(peer->job, chunk, size);
}

/* Carries out a request whose body is whole. */
static enum MHD_Result carry_out(const struct http *http, struct peer *peer, const char *path)
{
	struct http_request request = {
		.console = http->console,
		.connection = peer->connection,
		.path = path,
		.body = peer->body,
		.length = peer->length,
		.arrived_at = time_of_arrival(peer) + peer->delay,
		.role = admission_role(http->console->settings, peer, path),
	};
	const char *why;
	unsigned refusal = admission_check(http, peer, path, &why);

	if (refusal)
		return refuse(peer, refusal, why);
	if (peer->state == PEER_DISCARDING)
		return refuse_body(peer);
	if (peer->route->job)
		return start_job(http, peer, &request);
	return send_answer(peer, peer->route->handler(&request));
}

enum MHD_Result peer_on_request(void *context, struct MHD_Connection *connection, const char *path,
				const char *method, const char *version, const char *chunk,
				size_t *size, void **state)
{
	struct http *http = context;
	struct peer *peer = peer_of(connection);

	if (peer->state == PEER_WAITING) {
		*state = peer;
		peer->route = route_find(method, path);
		return on_headers(http, peer, path);
	}
	if (peer->state == PEER_RESUMED)
		return admit(http, peer, path);
	if (peer->state == PEER_WORKED)
		return send_answer(peer, job_answer(peer->job));
	if (!*size)
		return carry_out(http, peer, path);
	if (!take_chunk(peer, chunk, *size))
		return MHD_NO;
	*size = 0;
	return MHD_YES;
}

static void await_request(struct peer *peer, struct MHD_Connection *connection)
{
	free(peer->body);
	job_close(peer->job);
	*peer = (struct peer){ connection, PEER_WAITING, clock_now() + SECONDS(TIMEOUT_SECONDS) };
}

void peer_on_completed(void *context, struct MHD_Connection *connection, void **state,
		       enum MHD_RequestTerminationCode reason)
{
	await_request(peer_of(connection), connection);
}

struct peer *peer_create(struct MHD_Connection *connection)
{
	struct peer *peer = must_alloc(sizeof(*peer));

	await_request(peer, connection);
	peers++;
	return peer;
}

void peer_destroy(struct peer *peer)
{
	free(peer->body);
	job_close(peer->job);
	free(peer);
	peers--;
}

static void resume(struct peer *peer, enum peer_state state)
{
	peer->state = state;
	MHD_resume_connection(peer->connection);
}

void peer_expire(struct peer *peer)
{
	peer->deadline = NEVER;
	if (peer->state == PEER_DELAYED)
		resume(peer, PEER_RESUMED);
	else if (peer->state == PEER_WORKING && job_collect(peer->job, true))
		resume(peer, PEER_WORKED);
	else
		shutdown(socket_of(peer), SHUT_RDWR);
}

void peer_check_client(struct peer *peer)
{
	if (peer->state != PEER_RECEIVING || !peer->job ||
	    recv(socket_of(peer), &(char){ 0 }, 1, MSG_PEEK | MSG_DONTWAIT) != 0)
		return;
	job_close(peer->job);
	peer->job = NULL;
	peer->state = PEER_DISCARDING;
	peer_expire(peer);
}

void peer_tend(struct peer *peer, usec_t now)
{
	if (now >= peer->deadline)
		peer_expire(peer);
	else if (peer->state == PEER_WORKING && job_collect(peer->job, false))
		resume(peer, PEER_WORKED);
}
