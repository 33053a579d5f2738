/* Runs simon-web on loopback, and opens a browser on it. */
#pragma once

#include <sys/types.h>

#include "core/base.h"

#define TRIAL_ADDRESS "127.0.0.1"

struct browser {
	pid_t server;
	int ports; /* the server's standard output, where it gives each port that it listens on */
	uint64_t secret;
	bool has_show; /* the caller sets it if the screen for the public is on */
};

/*
 * `config` is a scratch file, which the console may change. `secret` is its admin_secret. The
 * server writes its log to the descriptor `log`.
 */
struct browser browser_start(const char *config, const char *socket, uint64_t secret, int log);
/* Waits until `fd` is readable. Returns false at Ctrl+C, or if the server has ended. */
bool browser_wait(struct browser *browser, int fd);
void browser_stop(struct browser *browser);
