/*
 * The interface to the cabinet's buttons, outputs, sound and display: frames go in, and button
 * events come out. Call these functions only from the loop's thread.
 */
#pragma once

#include "board/runtime/device.h"
#include "board/settings/settings.h"
#include "core/event.h"

/* How long the workers may take to close. It must stay below the unit's TimeoutStopSec. */
#define BOARD_TIMEOUT MS(400)

enum driver_kind {
	DRIVER_LINES,
	DRIVER_SOUND,
	DRIVER_SOUND_PIN, /* the buzzer: a virtual cabinet has sound, but drives no pins */
	DRIVER_DISPLAY,
	DRIVER_KINDS,
};

struct board_device {
	const char *name;
	enum driver_kind kind;
	const struct health *health; /* owned by the board; the pointer stays valid */
};

/* The sets of buttons that show each sign of wear. */
struct worn {
	uint32_t bouncing, noisy;
};

struct board;

/*
 * Creates a board with every device off. Workers write to the eventfd `wake_fd` when their health
 * changes. The caller still owns `poller` and `wake_fd`.
 */
struct board *board_create(struct poller *poller, int wake_fd);
/*
 * Starts the wired devices whose kind is in the set `kinds`, and stops all others. A device whose
 * settings have not changed keeps running.
 */
void board_configure(struct board *board, const struct board_settings *settings, uint32_t kinds);
/*
 * Makes every output inactive, and frees the board. If a worker is still stuck at `deadline`,
 * returns false and does not free the board.
 */
bool board_close(struct board *board, usec_t deadline);

/* Shows a frame. Writes the header's outputs at once, and posts the rest to the workers. */
void board_show(struct board *board, const struct frame *frame);
/* Returns the time of the newest edge that is read but not yet debounced, or 0 if there is none. */
usec_t board_horizon(const struct board *board);
/* Takes the next button event at or before `until`. Returns false if there is none. */
bool board_next_event(struct board *board, usec_t until, struct event *event);
/* Returns the time at which the board next has work to do, or NEVER. */
usec_t board_deadline(const struct board *board);
/* Runs the loop's devices that are due. Call it at the deadline, after taking the button events. */
void board_tend(struct board *board, usec_t now);

/* Fills in `device` for the device at `index`. Returns false if `index` is past the last. */
bool board_device(const struct board *board, int index, struct board_device *device);
/* Updates the health of every device. Returns the parts that are wired but do not work. */
struct parts board_review(struct board *board, usec_t now);
/* Updates each button's wear from its counts. Returns the buttons to warn about. */
struct worn board_review_wear(struct board *board, usec_t now);

/* Returns the `preview_id` of the settings whose sound files were last decoded. */
int board_preview_id(struct board *board);
/* Returns the set of buttons that may have lost edges since the last call. */
uint32_t board_take_overflows(struct board *board);
void board_get_counts(const struct board *board, struct contact_counts counts[BUTTON_COUNT]);
void board_set_counts(struct board *board, const struct contact_counts counts[BUTTON_COUNT]);
