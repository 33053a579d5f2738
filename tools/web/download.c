#include <string.h>

#include "board/runtime/must.h"
#include "tools/web/download.h"

#define BLOCK_SIZE 16384

struct download {
	struct days_report report;
	char *part; /* the text that is being sent */
	size_t size, sent;
};

static ssize_t read_more(void *context, uint64_t position, char *buffer, size_t room)
{
	struct download *download = context;
	int result = 1;

	if (download->sent == download->size) {
		FILE *out;

		free(download->part);
		out = must_stream(&download->part, &download->size);
		while (result > 0 && ftell(out) < BLOCK_SIZE)
			result = days_write_part(&download->report, out);
		fclose(out);
		download->sent = 0;
	}
	if (result < 0)
		return MHD_CONTENT_READER_END_WITH_ERROR;
	room = MIN(room, download->size - download->sent);
	memcpy(buffer, download->part + download->sent, room);
	download->sent += room;
	return room ? (ssize_t)room : MHD_CONTENT_READER_END_OF_STREAM;
}

static void end(void *context)
{
	struct download *download = context;

	day_reader_close(download->report.days);
	free(download->part);
	free(download);
}

struct MHD_Response *download_days(struct day_reader *days)
{
	struct download *download = must_alloc(sizeof(*download));

	download->report = (struct days_report){ days, TABLE_COMMAS };
	return MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_SIZE, read_more, download,
						 end);
}
