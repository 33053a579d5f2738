#pragma once

/* Returns a signalfd for SIGTERM, SIGINT and SIGHUP, and ignores SIGPIPE. Call before any thread.
 */
int signals_open(void);
