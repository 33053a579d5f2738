/*
 * For a set-up from a phone, simond lends the pads, Start, Strict, their lamps, the digits and the
 * sound to a child process. It keeps every other pin, so no relay moves and no coin is lost.
 */
#pragma once

#include <sys/types.h>

#include "board/settings/settings.h"
#include "core/event.h"
#include "core/frame.h"

#define LENT_BUTTONS (PADS | BIT(BUTTON(CONTROL_START)) | BIT(BUTTON(CONTROL_STRICT)))
#define LENT_LAMPS (PADS | BIT(OUTPUT_START) | BIT(OUTPUT_STRICT))

struct loan {
	const char *config; /* as in struct options */
	bool virtual;
	pid_t child; /* 0 if nothing is lent */
};

/* Starts the child, which talks on the socket `fd`. Returns false, with errno set, on failure. */
bool loan_begin(struct loan *loan, const char *task, int fd);
/* Notices that the child has ended. Unless the cabinet is at rest, it tells the child to end. */
void loan_review(struct loan *loan, bool at_rest);
/* Takes the lent pins out of the settings. */
void loan_remove_pins(struct board_settings *settings);
