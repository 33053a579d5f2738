/* Serves the files of the console and of the screen, which the build has put into the program. */
#pragma once

#include "tools/web/answer.h"

struct answer page_serve(const struct http_request *request);
