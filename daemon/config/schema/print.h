#pragma once

#include "daemon/config/schema/key.h"
#include "daemon/config/syntax/ini.h"

/* One setting, without its comment. Returns its length, which may exceed the limit. */
int config_format(const struct key *key, const void *field, char text[INI_SETTING_LIMIT + 1]);
