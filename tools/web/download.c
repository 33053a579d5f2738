#include <string.h>

#include "common/must.h"
#include "tools/web/download.h"

#define BLOCK_SIZE 16384
#define PARTS_A_STEP 32

struct download {
	struct day_reader *days;
	part_writer *write_part;
	void *state;
	bool indexed, ended;
	char *text; /* the step that is being sent */
	size_t size, sent;
};

static int take_step(struct download *download)
{
	int result = 1;
	FILE *out;

	if (!download->indexed) {
		result = day_reader_index(download->days);
		download->indexed = result == 0;
		return result;
	}
	free(download->text);
	out = must_stream(&download->text, &download->size);
	for (int parts = 0; result > 0 && parts < PARTS_A_STEP; parts++)
		result = download->write_part(download->state, out);
	fclose(out);
	download->sent = 0;
	download->ended = result == 0;
	return result;
}

/* After a result of 0, libmicrohttpd serves the other connections and then calls this again. */
static ssize_t read_more(void *context, uint64_t position, char *buffer, size_t room)
{
	struct download *download = context;

	if (download->sent == download->size && download->ended)
		return MHD_CONTENT_READER_END_OF_STREAM;
	if (download->sent == download->size && take_step(download) < 0)
		return MHD_CONTENT_READER_END_WITH_ERROR;
	room = MIN(room, download->size - download->sent);
	if (room)
		memcpy(buffer, download->text + download->sent, room);
	download->sent += room;
	return (ssize_t)room;
}

static void end(void *context)
{
	struct download *download = context;

	day_reader_close(download->days);
	free(download->state);
	free(download->text);
	free(download);
}

struct MHD_Response *download_start(struct day_reader *days, part_writer *write_part, void *state)
{
	struct download *download = must_alloc(sizeof(*download));

	*download = (struct download){ days, write_part, state };
	return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read_more, download,
						 end);
}
