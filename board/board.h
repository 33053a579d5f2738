/* All the hardware as one thing: frames go in, button events come out. Call it from the loop. */
#pragma once

#include "board/display/display.h"
#include "board/input/queue.h"
#include "board/output/pixels.h"
#include "board/sound/sound.h"

/* The board's descriptors are in the owner's epoll under data.u32 values below this. */
#define BOARD_TOKENS (BUTTON_COUNT + 1)

/* The time that workers are given to close. It must stay below the unit's TimeoutStopSec. */
#define BOARD_TIMEOUT MS(400)

enum part {
	PART_HEADER,
	PART_SOUND,
	PART_EXPANDERS, /* the lines of all other chips, which may sit on a slow bus */
	PART_PIXELS,
	PART_DISPLAY,
	PART_COUNT,
};

struct board_settings {
	char header[CHIP_NAME_SIZE]; /* empty to find a Pi's by its label */
	struct pin button[BUTTON_COUNT];
	struct pin output[OUTPUT_COUNT];
	struct contact_timing timing;
	struct display_settings display;
	struct pixel_settings pixels;
	struct sound_settings sound;
};

struct board {
	struct device header;
	struct buttons buttons;
	struct worker *worker[PART_COUNT]; /* for every part but the header */
	int digits;
	int epoll;
	int pipe[2];
};

/* `wake_fd` is an eventfd that rings when a worker's health changes. The caller keeps both. */
void board_init(struct board *board, int epoll, int wake_fd);
/* Uses those of `parts` that the settings wire up. One whose settings stay is undisturbed. */
void board_configure(struct board *board, const struct board_settings *settings, uint32_t parts);
/* Makes every output inactive and frees the board. False if a part was stuck at `deadline`. */
bool board_close(struct board *board, usec_t deadline);

/* The header's lamps are written before it returns; the rest is handed to the workers. */
void board_show(struct board *board, const struct frame *frame, int volume);
/* Reads the edges behind a token that is ready into board.buttons. */
void board_collect(struct board *board, uint32_t token);
usec_t board_deadline(const struct board *board);
/* At that deadline, once the button events have been taken. */
void board_tend(struct board *board, usec_t now);

const char *board_part_name(enum part part);
const struct health *board_health(struct board *board, enum part part);
