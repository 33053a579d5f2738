/* Puts the options to work on a new client of libmosquitto. These return its error codes. */
#pragma once

#include <mosquitto.h>

#include "tools/mqtt/options.h"

/* Turns -L into the options that it stands for. */
bool connect_expand_url(struct options *options);
int connect_prepare(struct mosquitto *client, const struct options *options);
/* It waits for the broker's name and for TCP, and not for the broker's answer. */
int connect_begin(struct mosquitto *client, const struct options *options);
