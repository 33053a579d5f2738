#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "protocol/message.h"
#include "tools/web/answer.h"

const char *query_argument(const struct http_request *request, const char *name)
{
	return MHD_lookup_connection_value(request->connection, MHD_GET_ARGUMENT_KIND, name);
}

struct answer answer_text(unsigned code, const char *type, const char *text)
{
	return (struct answer){ code, type,
				MHD_create_response_from_buffer(strlen(text), (char *)text,
								MHD_RESPMEM_MUST_COPY) };
}

unsigned answer_code(const json_t *reply)
{
	if (flag_of(reply, "ok"))
		return MHD_HTTP_OK;
	if (text_is(reply, "error", "usage"))
		return MHD_HTTP_BAD_REQUEST;
	return text_is(reply, "error", "ignored") ? MHD_HTTP_CONFLICT
						  : MHD_HTTP_SERVICE_UNAVAILABLE;
}

/* Takes over `reply`. */
static struct answer answer_json(unsigned code, json_t *reply)
{
	char *text = json_dumps(reply, JSON_COMPACT | JSON_REAL_PRECISION(6));
	struct answer answer = answer_text(code, "application/json", text ? text : "");

	free(text);
	json_decref(reply);
	return answer;
}

struct answer answer_reply(json_t *reply)
{
	return answer_json(answer_code(reply), reply);
}

struct answer answer_refusal(unsigned code, const char *message)
{
	const char *error = code == MHD_HTTP_SERVICE_UNAVAILABLE ? "unavailable" : "refused";

	return answer_json(code, make_refusal(error, message));
}

bool header_has(const struct http_request *request, const char *name, const char *word)
{
	const char *value = MHD_lookup_connection_value(request->connection, MHD_HEADER_KIND, name);

	return value && strstr(value, word);
}

struct answer answer_with_tag(const struct http_request *request, struct answer answer,
			      const char *tag)
{
	char etag[32];

	snprintf(etag, sizeof(etag), "W/\"%.20s\"", tag);
	MHD_add_response_header(answer.response, "Cache-Control", "no-cache");
	MHD_add_response_header(answer.response, "ETag", etag);
	if (header_has(request, "If-None-Match", etag))
		answer.code = MHD_HTTP_NOT_MODIFIED;
	return answer;
}
