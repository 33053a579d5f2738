/* Where the card image's programs leave their results, which simon-desk puts in the status file. */
#pragma once

#define NOTES_DIR "/run/simon-notes"
/* A note about the network begins with a label, which spaces pad to this width. */
#define NOTE_LABEL_WIDTH 10

/* The start of 2026: no clock that has been set shows less. */
#define CALENDAR_EARLIEST 1767225600
/* simon-admin creates this file when a person has set the clock. */
#define CLOCK_SET_MARKER NOTES_DIR "/clock-set"
