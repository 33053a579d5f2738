#include <fcntl.h>
#include <string.h>
#include <unistd.h>

#include "board/driver.h"
#include "board/input/wear.h"
#include "board/runtime/worker.h"
#include "common/clock.h"
#include "common/must.h"

/* Half of the shortest gap between the pulses of a coin acceptor. */
#define PULSE_DEBOUNCE MS(10)
#define NOTCH_GLITCH MS(5)

/* One row for each driver. Frames reach the drivers in this order: most noticeable first. */
/* clang-format off */
#define DRIVERS(ROW) \
	ROW(header_driver) \
	ROW(buzzer_driver) \
	ROW(alsa_driver) \
	ROW(files_driver) \
	ROW(expander_driver) \
	ROW(encoders_driver) \
	ROW(pixels_driver) \
	ROW(display_driver) \
	/* no more */
/* clang-format on */

#define DECLARE(driver_name) extern const struct driver driver_name;
#define POINT_TO(driver_name) &(driver_name),

DRIVERS(DECLARE)

static const struct driver *const drivers[] = { DRIVERS(POINT_TO) };

struct slot {
	const struct driver *driver;
	struct worker *worker; /* NULL if the device runs on the loop */
	struct device device;  /* with a worker, only its settings and value are used */
	bool on;
	struct parts parts;
	struct health health; /* as last copied from the device or its worker */
};

struct board {
	struct slot slot[LENGTH(drivers)];
	int pipe[2]; /* carries edges from the workers to the loop */
	struct watch pipe_watch;
	struct input_queue queue;
	struct wear wear[BUTTON_COUNT];
	struct handover handover;
};

#define FOR_EACH_SLOT(slot, board)                                                                 \
	for (__auto_type(slot) = (board)->slot; (slot) < (board)->slot + LENGTH(drivers); (slot)++)

static void on_pipe(void *context)
{
	struct board *board = context;
	struct edge edges[512];
	ssize_t size = read(board->pipe[0], edges, sizeof(edges));

	input_add(&board->queue, edges, (int)(size / (ssize_t)sizeof(edges[0])));
}

struct board *board_create(struct poller *poller, int wake_fd)
{
	struct board *board = must_alloc(sizeof(*board));

	must(pipe2(board->pipe, O_CLOEXEC | O_NONBLOCK), "pipe");
	board->pipe_watch = (struct watch){ on_pipe, board };
	must(poller_add(poller, board->pipe[0], &board->pipe_watch), "epoll_ctl");
	FOR_EACH_SLOT(slot, board) {
		slot->driver = drivers[slot - board->slot];
		device_init(&slot->device, &slot->driver->device, poller);
		if (!slot->driver->on_loop)
			slot->worker = worker_create(&slot->driver->device, wake_fd);
	}
	return board;
}

static void configure_slot(struct board *board, struct slot *slot,
			   const struct board_settings *settings, bool wanted)
{
	size_t size = slot->driver->device.settings_size;
	struct plan plan;

	memset(&plan, 0, sizeof(plan));
	plan.sink.queue = slot->worker ? NULL : &board->queue;
	plan.sink.pipe = board->pipe[1];
	plan.handover = &board->handover;
	plan.settings = must_alloc(size);
	slot->on = wanted && slot->driver->plan(settings, &plan);
	slot->parts = plan.parts;
	if (slot->worker) {
		memcpy(slot->device.settings, plan.settings, size);
		worker_configure(slot->worker, slot->on ? plan.settings : NULL);
	} else {
		device_configure(&slot->device, slot->on ? plan.settings : NULL);
		device_run(&slot->device, clock_now());
	}
	free(plan.settings);
}

void board_configure(struct board *board, const struct board_settings *settings, uint32_t kinds)
{
	struct contact *contact = board->queue.debouncer.contact;
	usec_t between_pulses = MIN(settings->timing.debounce, PULSE_DEBOUNCE);

	for (int button = 0; button < BUTTON_COUNT; button++)
		contact[button].timing = settings->timing;
	/* Coin and notch pulses are short. A filter set for worn buttons must not hide them. */
	contact[BUTTON(CONTROL_COIN)].timing =
		(struct contact_timing){ settings->coin_pulse, between_pulses };
	contact[BUTTON(CONTROL_NOTCH)].timing =
		(struct contact_timing){ MIN(settings->timing.glitch, NOTCH_GLITCH),
					 between_pulses };
	FOR_EACH_SLOT(slot, board)
		configure_slot(board, slot, settings, kinds & BIT(slot->driver->kind));
}

bool board_close(struct board *board, usec_t deadline)
{
	bool closed = true;

	FOR_EACH_SLOT(slot, board) {
		device_destroy(&slot->device);
		if (slot->worker)
			worker_stop(slot->worker);
	}
	FOR_EACH_SLOT(slot, board)
		closed &= !slot->worker || worker_join(slot->worker, deadline);
	if (closed) {
		close(board->pipe[0]);
		close(board->pipe[1]);
		handover_destroy(&board->handover);
		free(board);
	}
	return closed;
}

void board_show(struct board *board, const struct frame *frame)
{
	FOR_EACH_SLOT(slot, board) {
		struct device *device = &slot->device;

		if (!slot->on || !slot->driver->render)
			continue;
		/*
		 * Zero the padding too: an unchanged value must compare equal, to wake no worker.
		 */
		memset(device->value, 0, device->type->value_size);
		slot->driver->render(device->settings, frame, device->value);
		if (slot->worker)
			worker_post(slot->worker, device->value);
		else
			device_run(device, frame->time);
	}
}

usec_t board_horizon(const struct board *board)
{
	return input_newest_edge_time(&board->queue);
}

bool board_next_event(struct board *board, usec_t until, struct event *event)
{
	return input_next(&board->queue, until, event);
}

usec_t board_deadline(const struct board *board)
{
	usec_t deadline = input_deadline(&board->queue);

	FOR_EACH_SLOT(slot, board)
		deadline = MIN(deadline, slot->device.due);
	return deadline;
}

void board_tend(struct board *board, usec_t now)
{
	FOR_EACH_SLOT(slot, board) {
		if (now >= slot->device.due)
			device_run(&slot->device, now);
	}
}

bool board_device(const struct board *board, int index, struct board_device *device)
{
	if (index >= LENGTH(drivers))
		return false;
	*device = (struct board_device){ drivers[index]->device.name, drivers[index]->kind,
					 &board->slot[index].health };
	return true;
}

struct parts board_review(struct board *board, usec_t now)
{
	struct parts wired = { 0 }, working = { 0 };

	/* If a pad has both a pixel and a plain lamp, it is lost only when both have failed. */
	FOR_EACH_SLOT(slot, board) {
		struct parts own;

		slot->health =
			slot->worker ? *worker_health(slot->worker, now) : slot->device.health;
		own = slot->health.state == DEVICE_FAILED ? slot->health.working : slot->parts;
		wired.buttons |= slot->parts.buttons;
		wired.outputs |= slot->parts.outputs;
		working.buttons |= own.buttons;
		working.outputs |= own.outputs;
	}
	return (struct parts){ wired.buttons & ~working.buttons, wired.outputs & ~working.outputs };
}

struct worn board_review_wear(struct board *board, usec_t now)
{
	struct worn worn = { 0 };

	for (int button = 0; button < BUTTON_COUNT; button++) {
		struct wear *wear = &board->wear[button];

		wear_update(wear, &board->queue.debouncer.contact[button], now);
		worn.bouncing |= wear->bounce.warns ? BIT(button) : 0;
		worn.noisy |= wear->noise.warns ? BIT(button) : 0;
	}
	return worn;
}

int board_preview_id(struct board *board)
{
	return atomic_load(&board->handover.preview_id);
}

uint32_t board_take_overflows(struct board *board)
{
	uint32_t buttons = board->queue.overflowed;

	board->queue.overflowed = 0;
	return buttons;
}

void board_get_counts(const struct board *board, struct contact_counts counts[BUTTON_COUNT])
{
	for (int button = 0; button < BUTTON_COUNT; button++)
		counts[button] = board->queue.debouncer.contact[button].counts;
}

void board_set_counts(struct board *board, const struct contact_counts counts[BUTTON_COUNT])
{
	for (int button = 0; button < BUTTON_COUNT; button++)
		board->queue.debouncer.contact[button].counts = board->wear[button].seen =
			counts[button];
}
