/* The lines of the Pi's config.txt that a cabinet's parts need. */
#pragma once

#include "daemon/config/config.h"

/* Writes each one that the text of config.txt lacks. `model` is as the device tree has it. */
void firmware_list_missing(const struct config *config, const char *config_txt, const char *model,
			   FILE *out);
