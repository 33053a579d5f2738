/* The handlers of the routes that give reports. docs/remote.md has their arguments. */
#pragma once

#include "tools/web/answer.h"

struct answer report_sums(const struct http_request *request);
struct answer report_days(const struct http_request *request);
struct answer report_periods(const struct http_request *request);
struct answer report_periods_csv(const struct http_request *request);
