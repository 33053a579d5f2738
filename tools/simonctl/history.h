/* The commands that read or replace what is stored. Each returns the exit status. */
#pragma once

#include "protocol/client.h"
#include "tools/shared/days.h"

enum report {
	REPORT_DAYS,
	REPORT_PERIODS,
	REPORT_BACKUP,
};

/* TABLE_COMMAS stands for whichever CSV the config asks for. */
int history_report(struct client *client, enum report report, enum table_form form);
int history_restore(struct client *client, const char *path);
