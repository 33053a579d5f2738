/* Catches SIGINT, SIGTERM, SIGHUP and SIGPIPE, for commands that must clean up before they exit. */
#pragma once

#include <signal.h>

extern volatile sig_atomic_t quit_signal;

void catch_quit_signals(void);
