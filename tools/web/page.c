#include <string.h>

#include "common/embedded.h"
#include "tools/web/page.h"

extern const struct embedded_file page_files[];
extern const char page_tag[];

static const char *type_of(const char *name)
{
	const char *ending = strrchr(name, '.');

	if (strcmp(ending, ".html") == 0)
		return "text/html" UTF8;
	if (strcmp(ending, ".js") == 0)
		return "text/javascript" UTF8;
	return strcmp(ending, ".css") == 0 ? "text/css" UTF8 : "text/plain" UTF8;
}

static const struct embedded_file *find(const char *name, const char *ending)
{
	size_t length = strlen(name);

	for (const struct embedded_file *file = page_files; file->name; file++) {
		if (strncmp(file->name, name, length) == 0 &&
		    strcmp(file->name + length, ending) == 0)
			return file;
	}
	return NULL;
}

/*
 * A file under /TAG/ never changes, since another build has another tag, so a browser keeps it for
 * good. For any other file, the browser asks each time whether its copy is still right.
 */
struct answer page_serve(const struct http_request *request)
{
	const char *name = request->path + (*request->path == '/');
	size_t length = strlen(page_tag);
	bool is_tagged = strncmp(name, page_tag, length) == 0 && name[length] == '/';
	bool is_packed = header_has(request, "Accept-Encoding", "gzip");
	const struct embedded_file *file;
	struct answer answer;

	name += is_tagged ? length + 1 : 0;
	if (!*name || strcmp(name, "show") == 0)
		name = *name ? "show.html" : "index.html";
	if (!find(name, ".gz"))
		return answer_refusal(MHD_HTTP_NOT_FOUND, "there is nothing at that path");
	file = find(name, is_packed ? ".gz" : "");
	answer = (struct answer){ MHD_HTTP_OK, type_of(name),
				  MHD_create_response_from_buffer(file->size, (char *)file->text,
								  MHD_RESPMEM_PERSISTENT) };
	MHD_add_response_header(answer.response, "Vary", "Accept-Encoding");
	if (is_packed)
		MHD_add_response_header(answer.response, "Content-Encoding", "gzip");
	if (!is_tagged)
		return answer_with_tag(request, answer, page_tag);
	MHD_add_response_header(answer.response, "Cache-Control", "max-age=31536000, immutable");
	return answer;
}
