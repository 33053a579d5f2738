#pragma once

/*
 * Blocks SIGTERM, SIGINT and SIGHUP, and returns a signalfd for them. Also ignores SIGPIPE. Call
 * this before starting any thread.
 */
int signals_open(void);
