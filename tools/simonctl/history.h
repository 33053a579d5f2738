/* The commands that read or change what is stored. Each returns the exit status. */
#pragma once

#include "protocol/client.h"
#include "tools/shared/days.h"

enum report {
	REPORT_DAYS,
	REPORT_PERIODS,
	REPORT_BACKUP,
};

/* TABLE_COMMAS stands for whichever CSV the config asks for. */
int history_report(const char *socket, enum report report, enum table_form form);
int history_restore(struct client *client, const char *path);
int history_undo_restore(struct client *client, const char *socket);
