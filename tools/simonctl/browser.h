/* Runs simon-web on loopback, and opens a browser on it. */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "core/base.h"

struct browser {
	pid_t server;
	FILE *log;
	uint64_t secret;
};

/* `config` is a scratch file, which the console may change. `secret` is its admin_secret. */
struct browser browser_start(const char *config, const char *socket, uint64_t secret);
/* Follows the server's log until `fd` is readable. Returns false at Ctrl+C or the log's end. */
bool browser_wait(struct browser *browser, int fd);
void browser_stop(struct browser *browser);
