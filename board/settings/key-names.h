/* Linux's names for the keys and the axes of an input device, such as BTN_TRIGGER and ABS_X. */
#pragma once

#include "core/base.h"

/* Returns NULL if the code has no name. */
const char *key_name(bool is_axis, int code);
/* Takes a name in capitals. Returns -1 if it is not known. */
int key_code(bool is_axis, const char *name);
int key_highest_code(bool is_axis);
