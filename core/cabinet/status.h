/* The status, and the notices that come of comparing it with the one before. */
#pragma once

#include "core/cabinet.h"

void status_take(const struct cabinet *cabinet, struct status *status);
/* Adds to the notices that an event has left already. */
void status_notify(struct notices *notices, const struct status *was, const struct status *is);
