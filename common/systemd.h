/*
 * What simond tells systemd, by the protocol of sd_notify(3). Linking libsystemd for this one
 * datagram would add an eighth to the daemon's resident memory.
 */
#pragma once

#include "core/base.h"

/* Does nothing unless systemd started this process. */
__attribute__((format(printf, 1, 2))) void systemd_notify(const char *format, ...);
/* Returns the unit's WatchdogSec=, or 0 if it has none. */
usec_t systemd_watchdog(void);
