#pragma once

#include "daemon/config/schema/parser.h"

/* Warns of what is allowed, and is likely or sure to go wrong. */
void config_warn(struct parser *parser);
