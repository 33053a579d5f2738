#pragma once

#include "config/schema/parser.h"

/*
 * Checks that each pin has only one use. A pin that the file sets replaces a default use of that
 * pin. Two settings in the file that use the same pin are an error.
 */
void pins_allocate(struct parser *parser);
