#include <string.h>
#include <sys/socket.h>
#include <unistd.h>

#include "common/entropy.h"
#include "common/must.h"
#include "config/starters.h"
#include "tools/web/console.h"
#include "tools/web/interview.h"

#define MESSAGE_LIMIT 16384
#define ANSWER_LIMIT 190

static void hang_up(struct interview *interview)
{
	if (interview->socket)
		close(interview->socket);
	interview->socket = 0;
}

void interview_destroy(struct interview *interview)
{
	hang_up(interview);
	json_decref(interview->screen);
	json_decref(interview->notes_before);
	json_decref(interview->notes_after);
	*interview = (struct interview){ 0 };
}

/* Takes over `message`. */
static void take_message(struct interview *interview, json_t *message)
{
	if (json_object_get(message, "note")) {
		json_array_append(interview->notes_after, json_object_get(message, "note"));
		json_decref(message);
		return;
	}
	json_decref(interview->screen);
	json_decref(interview->notes_before);
	interview->screen = message;
	interview->notes_before = interview->notes_after;
	interview->notes_after = json_array();
	interview->step++;
}

/* Takes each whole line that has come, and never waits. */
static void catch_up(struct interview *interview)
{
	static char line[MESSAGE_LIMIT];
	ssize_t size;
	const char *end;

	while (interview->socket &&
	       (size = recv(interview->socket, line, sizeof(line), MSG_PEEK | MSG_DONTWAIT)) >= 0) {
		if (!size)
			hang_up(interview);
		if (!(end = memchr(line, '\n', (size_t)size)))
			return;
		size = recv(interview->socket, line, (size_t)(end + 1 - line), 0);
		take_message(interview, json_loadb(line, (size_t)MAX(size, 0), 0, NULL));
	}
}

static void tell(struct interview *interview, const char *bytes, size_t size)
{
	if (interview->socket && send(interview->socket, bytes, size, MSG_DONTWAIT) < 0)
		hang_up(interview);
}

static struct answer describe(const struct interview *interview)
{
	bool has_result = json_object_get(interview->screen, "changes");
	json_t *notes = json_copy(interview->notes_before);

	json_array_extend(notes, interview->notes_after);
	return answer_reply(json_pack("{sb sI si sb so sO? sO?}", "ok", true, "id",
				      (json_int_t)interview->id, "step", interview->step, "running",
				      interview->socket != 0, "notes", notes, "question",
				      has_result || !interview->socket ? NULL : interview->screen,
				      "result", has_result ? interview->screen : NULL));
}

/* Returns the interview whose id ends the path, or NULL if that one is over. */
static struct interview *named(const struct http_request *request)
{
	struct interview *interview = &request->console->interview;

	catch_up(interview);
	return interview->id && interview->id == strtoll(basename(request->path), NULL, 10)
		       ? interview
		       : NULL;
}

static struct answer refuse_id(void)
{
	return answer_reply(
		make_refusal("ignored", "that search of the wiring is over; begin again"));
}

static json_t *ask_for_interview(const char *socket, const char *task, int fd)
{
	static struct client client;
	char line[64];
	json_t *reply = NULL;

	snprintf(line, sizeof(line), "interview-fd %s", task);
	if (client_open(&client, socket, true))
		reply = client_ask_with_file(&client, line, fd);
	client_close(&client);
	return reply ? reply
		     : make_refusal("unavailable", "the cabinet does not answer; try again");
}

struct answer interview_begin(const struct http_request *request)
{
	struct interview *interview = &request->console->interview;
	json_t *body = json_loadb(request->body, request->length, 0, NULL), *reply;
	const char *task = text_of(body, "task");
	int ends[2];

	must(socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends), "socketpair");
	reply = strcmp(task, "find") == 0 || strcmp(task, "try") == 0 || starter_find(task)
			? ask_for_interview(request->console->task.socket, task, ends[1])
			: make_refusal("usage", "the task must be find, try or a kind of cabinet");
	close(ends[1]);
	json_decref(body);
	if (!flag_of(reply, "ok")) {
		close(ends[0]);
		return answer_reply(reply);
	}
	json_decref(reply);
	interview_destroy(interview);
	*interview = (struct interview){ ends[0], entropy_id(), .notes_before = json_array(),
					 json_array() };
	return describe(interview);
}

struct answer interview_screen(const struct http_request *request)
{
	struct interview *interview = named(request);

	if (!interview)
		return refuse_id();
	if (interview->socket)
		send(interview->socket, "", 1, MSG_DONTWAIT);
	return describe(interview);
}

struct answer interview_answer(const struct http_request *request)
{
	struct interview *interview = named(request);
	json_t *body;
	const char *text;
	char line[ANSWER_LIMIT + 2];

	if (!interview)
		return refuse_id();
	body = json_loadb(request->body, request->length, 0, NULL);
	text = text_of(body, "answer");
	if (number_of(body, "step") == interview->step &&
	    json_object_get(interview->screen, "kind")) {
		snprintf(line, sizeof(line), "%.*s\n", (int)MIN(strcspn(text, "\n"), ANSWER_LIMIT),
			 text);
		tell(interview, line, strlen(line));
		take_message(interview, NULL);
		json_array_clear(interview->notes_before);
	}
	json_decref(body);
	return describe(interview);
}

struct answer interview_end(const struct http_request *request)
{
	struct interview *interview = named(request);

	if (interview)
		interview_destroy(interview);
	return answer_reply(json_pack("{sb}", "ok", true));
}
