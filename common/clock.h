/* Clocks that measure how long something takes. Nothing here reads the wall clock. */
#pragma once

#include <time.h>

#include "core/base.h"

/* Returns CLOCK_MONOTONIC, the clock of GPIO timestamps. */
usec_t clock_now(void);
/* Returns the processor time that this thread has used. */
usec_t clock_cpu_time(void);
struct timespec clock_timespec(usec_t time);
/* Busy-waits. Use it for the pauses in a wire protocol, which are too short to sleep for. */
void clock_spin(usec_t duration);
