/* Tries each pad, control, the digits and the sound, and asks the owner whether they work. */
#pragma once

#include <jansson.h>

#include "daemon/setup/interview.h"

/*
 * Tries `setup->config`, and returns a sentence for each part that does not work. It drives no
 * output but the lamps. A part that the owner says is not there is taken out of that config.
 */
json_t *trial_run(struct setup *setup, bool with_sound);
