/* Sends the daily history as CSV, a day at a time, so that memory does not grow with it. */
#pragma once

#include <microhttpd.h>

#include "tools/client/days.h"

/* Takes over `days`. */
struct MHD_Response *download_days(struct day_reader *days);
