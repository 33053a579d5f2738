/* Where the card image's programs leave their results, which simon-desk puts in the status file. */
#pragma once

#define NOTES_DIR "/run/simon-notes"
