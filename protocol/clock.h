/* What simond and simon-admin agree on about the wall clock. */
#pragma once

/* The start of 2026: no clock that has been set shows less. */
#define CALENDAR_EARLIEST 1767225600
/* simon-admin creates this file when a person has set the clock. */
#define CLOCK_SET_MARKER "/run/simon-notes/clock-set"
