/* All the hardware as one thing: frames go in, button events come out. Call it from the loop. */
#pragma once

#include "board/runtime/device.h"
#include "board/settings.h"

/* The time that workers are given to close. It must stay below the unit's TimeoutStopSec. */
#define BOARD_TIMEOUT MS(400)

enum driver_kind {
	DRIVER_LINES,
	DRIVER_SOUND,
	DRIVER_SOUND_PIN, /* apart, since a virtual cabinet has sound and no pins */
	DRIVER_DISPLAY,
	DRIVER_KINDS,
};

struct board_device {
	const char *name;
	enum driver_kind kind;
	const struct health *health; /* stays in place; board_review() brings it up to date */
};

/* Sets of buttons */
struct worn {
	uint32_t bouncing, noisy;
};

struct board;

/* The eventfd `wake_fd` is written when a worker's health changes. The caller keeps both. */
struct board *board_create(struct poller *poller, int wake_fd);
/* Runs the devices of these `kinds` that are wired. One whose settings stay is undisturbed. */
void board_configure(struct board *board, const struct board_settings *settings, uint32_t kinds);
/* Makes every output inactive and frees the board. False if a device was stuck at `deadline`. */
bool board_close(struct board *board, usec_t deadline);

/* The header's lamps are written before it returns; the rest is handed to the workers. */
void board_show(struct board *board, const struct frame *frame);
/* The time of the newest edge that has been read and not yet judged, or 0. */
usec_t board_horizon(const struct board *board);
/* Takes the next button event, if one happened at or before `until`. */
bool board_next_event(struct board *board, usec_t until, struct event *event);
usec_t board_deadline(const struct board *board);
/* At that deadline, once the button events have been taken. */
void board_tend(struct board *board, usec_t now);

/* Returns false past the last. */
bool board_device(const struct board *board, int index, struct board_device *device);
/* Takes in the workers' reports. Returns what is wired and does not work. */
struct parts board_review(struct board *board, usec_t now);
struct worn board_review_wear(struct board *board, usec_t now);

/* The buttons that may have lost edges since the last call. */
uint32_t board_take_overflows(struct board *board);
void board_get_counts(const struct board *board, struct contact_counts counts[BUTTON_COUNT]);
void board_set_counts(struct board *board, const struct contact_counts counts[BUTTON_COUNT]);
