#pragma once

#include "config/schema/parser.h"

/* Warns about settings that are valid, but will probably not work as the owner intends. */
void config_warn(struct parser *parser);
