/* Fills in the status, and turns its changes into notices. */
#pragma once

#include "core/cabinet.h"

void status_take(const struct cabinet *cabinet, struct status *status);
/* Adds a notice for each difference between two statuses. */
void status_notify(struct notices *notices, const struct status *was, const struct status *is);
