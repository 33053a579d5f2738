#pragma once

#include "config/schema/parser.h"

/* Warns about settings that are valid, but will probably not work as the owner intends. */
void config_warn(struct parser *parser);
/* Warns of what a preset's rules, in `trial`, add to the problems of the `normal` ones. */
void config_warn_of_preset(struct parser *trial, const struct rules *normal, bool of_pad);
