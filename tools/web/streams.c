#include <string.h>

#include "common/must.h"
#include "protocol/client.h"
#include "tools/web/streams.h"

struct stream {
	struct streams *streams;
	struct MHD_Connection *connection;
	bool with_frames, suspended, ended;
	uint64_t next;
	char *text; /* a copy of the message that is being sent */
	size_t offset;
};

static char *encode(const json_t *event)
{
	char *data = json_dumps(event, JSON_COMPACT | JSON_REAL_PRECISION(6));
	char *text = must_format("%s%s\n\n", data ? "data: " : ":", data ? data : "");

	free(data);
	return text;
}

static ssize_t read_stream(void *context, uint64_t position, char *buffer, size_t room)
{
	struct stream *stream = context;
	const struct streams *streams = stream->streams;
	size_t length;

	if (stream->ended || streams->sent - stream->next > BACKLOG)
		return MHD_CONTENT_READER_END_OF_STREAM;
	for (; !stream->text && stream->next < streams->sent; stream->next++) {
		if (stream->with_frames || !streams->message[stream->next % BACKLOG].is_frame)
			stream->text = strdup(streams->message[stream->next % BACKLOG].text);
	}
	if (!stream->text) {
		stream->suspended = true;
		MHD_suspend_connection(stream->connection);
		return 0;
	}
	length = strnlen(stream->text + stream->offset, room);
	memcpy(buffer, stream->text + stream->offset, length);
	stream->offset += length;
	if (!stream->text[stream->offset]) {
		free(stream->text);
		stream->text = NULL;
		stream->offset = 0;
	}
	return (ssize_t)length;
}

static void close_stream(void *context)
{
	struct stream *stream = context;
	struct streams *streams = stream->streams;
	struct stream **slot = streams->stream;

	while (*slot != stream)
		slot++;
	*slot = streams->stream[--streams->count];
	free(stream->text);
	free(stream);
	for (int i = 0; i < BACKLOG && !streams->count; i++) {
		free(streams->message[i].text);
		streams->message[i].text = NULL;
	}
}

struct MHD_Response *streams_open(struct streams *streams, struct MHD_Connection *connection,
				  const json_t *first, bool with_frames)
{
	struct stream *stream;

	if (streams->count == streams->most)
		return NULL;
	stream = streams->stream[streams->count++] = must_alloc(sizeof(*stream));
	*stream = (struct stream){ streams, connection, with_frames, .next = streams->sent,
				   .text = encode(first) };
	return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, 4096, read_stream, stream,
						 close_stream);
}

static void resume(struct stream *stream)
{
	if (stream->suspended)
		MHD_resume_connection(stream->connection);
	stream->streams->resumed |= stream->suspended;
	stream->suspended = false;
}

void streams_send(struct streams *streams, const json_t *event)
{
	size_t slot = streams->sent % BACKLOG;
	bool is_frame = text_is(event, "event", "frame"), is_wanted = false;

	for (int i = 0; i < streams->count; i++)
		is_wanted |= !is_frame || streams->stream[i]->with_frames;
	if (!is_wanted)
		return;
	free(streams->message[slot].text);
	streams->message[slot].text = encode(event);
	streams->message[slot].is_frame = is_frame;
	streams->sent++;
	for (int i = 0; i < streams->count; i++)
		resume(streams->stream[i]);
}

void streams_end(struct streams *streams)
{
	for (int i = 0; i < streams->count; i++) {
		streams->stream[i]->ended = true;
		resume(streams->stream[i]);
	}
}
