/* Sets the defaults, and reports the errors, that depend on more than one key. */
#pragma once

#include "config/schema/parser.h"

void config_resolve(struct parser *parser);
/* Resets the keys of unused pads and of other display drivers, so that they reserve no pins. */
void config_clear_unused(struct config *config);
/* Does only the part of config_resolve() that is about the keys which a preset may override. */
void config_resolve_rules(struct parser *parser);
