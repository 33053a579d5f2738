/* The commands that read or replace what is stored. Each returns the exit status. */
#pragma once

#include "tools/client/client.h"
#include "tools/client/days.h"

int history_days(struct client *client, enum days_form form);
int history_backup(struct client *client);
int history_restore(struct client *client, const char *path);
