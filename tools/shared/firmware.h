/* The lines of the Pi's config.txt that a cabinet's parts need. */
#pragma once

#include "config/config.h"

/* simon-admin writes this file. The card image's config.txt includes it. */
#define FIRMWARE_FILE "simon-firmware.txt"

struct firmware {
	char *config_txt;  /* the text of that file */
	char *model;	   /* as the device tree has it */
	bool includes;	   /* config.txt includes FIRMWARE_FILE */
	bool sound_failed; /* a sound card that works needs no line, whatever its name */
	bool only_certain; /* leave out each line that the owner must complete or check */
};

/* Reads config.txt in the folder `boot`. With `whole`, that is with the text of FIRMWARE_FILE. */
struct firmware firmware_read(int boot, bool whole);
void firmware_free(struct firmware *firmware);
/* Writes each line that is needed and that config.txt lacks. */
void firmware_list_missing(const struct firmware *firmware, const struct config *config, FILE *out);
/* Writes the lines that config.txt lacks for each kind of battery clock that this Pi can have. */
void firmware_explain_clocks(const struct firmware *firmware, FILE *out);
