/* The defaults and the errors that depend on more than one key. */
#pragma once

#include "daemon/config/schema/parser.h"

void config_resolve(struct parser *parser);
/* Resets the keys of spare pads and of other displays, so that they take no pin. */
void config_clear_unused(struct config *config);
