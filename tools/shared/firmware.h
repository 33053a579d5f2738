/* The lines of the Pi's config.txt that a cabinet's parts need. */
#pragma once

#include "config/config.h"

struct firmware {
	const char *config_txt; /* the text of that file */
	const char *model;	/* as the device tree has it */
	bool sound_failed;	/* a sound card that works needs no line, whatever its name */
};

/* Writes each line that is needed and that config.txt lacks. */
void firmware_list_missing(const struct firmware *firmware, const struct config *config, FILE *out);
/* Writes the lines that config.txt lacks for each kind of battery clock that this Pi can have. */
void firmware_explain_clocks(const struct firmware *firmware, FILE *out);
