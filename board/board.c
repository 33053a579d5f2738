#include <fcntl.h>
#include <string.h>
#include <sys/epoll.h>
#include <unistd.h>

#include "board/board.h"
#include "board/runtime/clock.h"
#include "board/runtime/must.h"
#include "board/runtime/worker.h"

#define PIPE_TOKEN BUTTON_COUNT
#define FIRST_WORKER (PART_HEADER + 1)
/* Half of an acceptor's shortest pulse, and of the shortest gap in a train. */
#define COIN_FILTER MS(10)

static const struct device_type *const types[PART_COUNT] = {
	[PART_HEADER] = &bank_device,		[PART_SOUND] = &sound_device,
	[PART_EXPANDERS] = &remote_bank_device, [PART_PIXELS] = &pixels_device,
	[PART_DISPLAY] = &display_device,
};

void board_init(struct board *board, int epoll, int wake_fd)
{
	struct epoll_event watch = { .events = EPOLLIN, .data.u32 = PIPE_TOKEN };

	memset(board, 0, sizeof(*board));
	board->epoll = epoll;
	must(pipe2(board->pipe, O_CLOEXEC | O_NONBLOCK), "pipe");
	must(epoll_ctl(epoll, EPOLL_CTL_ADD, board->pipe[0], &watch), "epoll_ctl");
	device_init(&board->header, types[PART_HEADER]);
	for (int part = FIRST_WORKER; part < PART_COUNT; part++)
		board->worker[part] = worker_create(types[part], wake_fd);
}

/* Copies the pins that are on the header, or those that are not. Returns how many. */
static int pick_pins(struct pin *to, const struct pin *from, int count, bool on_header)
{
	int picked = 0;

	for (int i = 0; i < count; i++) {
		if (from[i].wired && pin_on_header(&from[i]) == on_header) {
			to[i] = from[i];
			picked++;
		}
	}
	return picked;
}

/* Returns NULL if the bank would have no lines. */
static const struct bank_settings *plan_port(const struct board *board,
					     const struct board_settings *settings, bool on_header,
					     struct bank_settings *bank)
{
	int lines;

	memset(bank, 0, sizeof(*bank));
	memcpy(bank->header, settings->header, sizeof(bank->header));
	bank->epoll = board->epoll;
	bank->pipe = board->pipe[1];
	lines = pick_pins(bank->button, settings->button, BUTTON_COUNT, on_header);
	lines += pick_pins(bank->output, settings->output, OUTPUT_COUNT, on_header);
	return lines ? bank : NULL;
}

void board_configure(struct board *board, const struct board_settings *settings, uint32_t parts)
{
	struct contact_timing *coin =
		&board->buttons.debouncer.contact[BUTTON(CONTROL_COIN)].timing;
	struct bank_settings header, others;
	struct display_settings display = settings->display;
	const void *wanted[PART_COUNT] = {
		[PART_HEADER] = plan_port(board, settings, true, &header),
		[PART_SOUND] =
			strcmp(settings->sound.device, SOUND_NONE) != 0 ? &settings->sound : NULL,
		[PART_EXPANDERS] = plan_port(board, settings, false, &others),
		[PART_PIXELS] = settings->pixels.device[0] ? &settings->pixels : NULL,
		[PART_DISPLAY] = display.driver != DISPLAY_NONE ? &display : NULL,
	};

	memcpy(display.header, settings->header, sizeof(display.header));
	board->digits = display.digits;
	for (int button = 0; button < BUTTON_COUNT; button++)
		board->buttons.debouncer.contact[button].timing = settings->timing;
	coin->glitch = MIN(coin->glitch, COIN_FILTER);
	coin->debounce = MIN(coin->debounce, COIN_FILTER);

	device_configure(&board->header, parts & BIT(PART_HEADER) ? wanted[PART_HEADER] : NULL);
	device_run(&board->header, clock_now());
	for (int part = FIRST_WORKER; part < PART_COUNT; part++)
		worker_configure(board->worker[part], parts & BIT(part) ? wanted[part] : NULL);
}

bool board_close(struct board *board, usec_t deadline)
{
	bool closed = true;

	device_destroy(&board->header);
	for (int part = FIRST_WORKER; part < PART_COUNT; part++)
		worker_stop(board->worker[part]);
	for (int part = FIRST_WORKER; part < PART_COUNT; part++)
		closed &= worker_join(board->worker[part], deadline);
	if (closed) {
		close(board->pipe[0]);
		close(board->pipe[1]);
	}
	return closed;
}

static void post_voice(struct board *board, const struct frame *frame, int volume)
{
	struct voice voice;

	/* Cleared whole, and silence is always the same, so that no change means no wake-up. */
	memset(&voice, 0, sizeof(voice));
	if (frame->tone.pitch) {
		voice.tone.pitch = frame->tone.pitch;
		voice.tone.buzz = frame->tone.buzz;
		voice.tone.serial = frame->tone.serial;
	}
	voice.volume = volume;
	worker_post(board->worker[PART_SOUND], &voice);
}

static void post_digits(struct board *board, const struct frame *frame)
{
	struct digits digits = { 0 };

	frame_segments(frame, digits.segments, board->digits);
	worker_post(board->worker[PART_DISPLAY], &digits);
}

void board_show(struct board *board, const struct frame *frame, int volume)
{
	*(uint32_t *)board->header.value = frame->lit;
	device_run(&board->header, frame->time);
	post_voice(board, frame, volume);
	worker_post(board->worker[PART_EXPANDERS], &frame->lit);
	worker_post(board->worker[PART_PIXELS], frame->lamp);
	post_digits(board, frame);
}

void board_collect(struct board *board, uint32_t token)
{
	struct edge edges[BUTTONS_BATCH / 2];
	int count;

	if (token == PIPE_TOKEN)
		count = (int)(read(board->pipe[0], edges, sizeof(edges)) /
			      (ssize_t)sizeof(edges[0]));
	else
		count = bank_read(&board->header, (int)token, edges);
	buttons_add(&board->buttons, edges, count);
}

usec_t board_deadline(const struct board *board)
{
	usec_t settling = buttons_deadline(&board->buttons);

	return MIN(settling, board->header.due);
}

void board_tend(struct board *board, usec_t now)
{
	if (now >= board->header.due)
		device_run(&board->header, now);
}

const char *board_part_name(enum part part)
{
	return types[part]->name;
}

const struct health *board_health(struct board *board, enum part part)
{
	return part == PART_HEADER ? &board->header.health : worker_health(board->worker[part]);
}
