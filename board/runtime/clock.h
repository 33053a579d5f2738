/* CLOCK_MONOTONIC, the clock of GPIO timestamps. Nothing here reads the wall clock. */
#pragma once

#include <time.h>

#include "core/base.h"

usec_t clock_now(void);
struct timespec clock_timespec(usec_t time);
/* For the pauses in a wire protocol, which are too short to be worth a wake-up each. */
void clock_spin(usec_t duration);
