/*
 * Sends a report of the daily history. It is read and written in small steps, between which the
 * server does its other work. So a report delays nothing, and needs memory for only one step.
 */
#pragma once

#include <microhttpd.h>

#include "records/day-reader.h"

/* Writes at most one day's part. Returns 1, or 0 if the report was whole, or -1. */
typedef int part_writer(void *state, FILE *out);

/* Takes over `days`, which is not indexed yet, and `state`, which came from malloc(). */
struct MHD_Response *download_start(struct day_reader *days, part_writer *write_part, void *state);
