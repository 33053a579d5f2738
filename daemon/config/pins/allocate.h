#pragma once

#include "daemon/config/schema/parser.h"

/* Gives each pin to one use. What the file names wins over a default; two that it names clash. */
void pins_allocate(struct parser *parser);
