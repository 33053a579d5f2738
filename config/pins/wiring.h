/* What is wired to each pin of the header, for a picture of it. */
#pragma once

#include "board/settings/header.h"
#include "config/config.h"

#define LABEL_SIZE 29

struct sheet {
	char label[HEADER_PINS + 1][LABEL_SIZE]; /* by position, from 1; empty for an unused pin */
};

struct sheet wiring_sheet(const struct config *config);
/* Returns a name such as "ground" or "GPIO5". It may use `text`. */
const char *wiring_position_name(int position, char text[8]);
