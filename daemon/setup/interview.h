/* The questions that find how a cabinet is wired. A terminal and a phone get the same ones. */
#pragma once

#include "config/config.h"
#include "daemon/setup/probe.h"

struct setup {
	struct config old;    /* the file as it was, or the defaults */
	struct config config; /* the same, with the wiring that has been found so far */
	struct probe probe;
	uint32_t kept; /* the buttons that a running simond still holds; they are not asked for */
	/* For each [input N], its index in probe.node plus 1; 0 if the section is unused. */
	int node_of[MAX_INPUTS];
};

/* Fills in `config`. The caller has filled in `old` and `kept`, and opens and closes the probe. */
void interview_run(struct setup *setup);
/* On a virtual header, a press is an answer that names the pin. Returns false for any other. */
bool interview_virtual_press(struct pin *pin);
