/* SIGINT, SIGTERM and SIGHUP, for commands that have something to clean up. */
#pragma once

#include <signal.h>

extern volatile sig_atomic_t quit_signal;

void catch_quit_signals(void);
