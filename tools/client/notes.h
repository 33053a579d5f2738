/* Where the card image's programs leave their results, which simon-desk puts in the status file. */
#pragma once

#define NOTES_DIR "/run/simon-notes"
/* A note about the network begins with a label, which spaces pad to this width. */
#define NOTE_LABEL_WIDTH 10
