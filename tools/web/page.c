#include <string.h>

#include "common/embedded.h"
#include "tools/web/page.h"

extern const struct embedded_file page_files[];

static const char *type_of(const char *name)
{
	const char *ending = strrchr(name, '.');

	if (strcmp(ending, ".html") == 0)
		return "text/html" UTF8;
	if (strcmp(ending, ".js") == 0)
		return "text/javascript" UTF8;
	return strcmp(ending, ".css") == 0 ? "text/css" UTF8 : "text/plain" UTF8;
}

struct answer page_serve(const struct http_request *request)
{
	const char *name = request->path + (*request->path == '/');

	if (!*name || strcmp(name, "show") == 0)
		name = *name ? "show.html" : "index.html";
	for (const struct embedded_file *file = page_files; file->name; file++) {
		if (strcmp(name, file->name) == 0)
			return answer_text(MHD_HTTP_OK, type_of(name), file->text);
	}
	return answer_refusal(MHD_HTTP_NOT_FOUND, "there is nothing at that path");
}
