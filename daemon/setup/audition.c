#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "board/board.h"
#include "common/clock.h"
#include "common/must.h"
#include "daemon/setup/audition.h"
#include "daemon/setup/dialog.h"

#define NOTE_LENGTH MS(400)

/* Prints the state of each device in use, and returns whether any of them works. */
static bool report_devices(struct board *board)
{
	struct board_device device;
	bool works = false;

	board_review(board, clock_now());
	for (int i = 0; board_device(board, i, &device); i++) {
		if (device.health->state != DEVICE_OFF)
			dialog_say("  %s: %s", device.name, device.health->text);
		works |= device.health->state == DEVICE_OK;
	}
	return works;
}

bool audition(const struct config *config)
{
	int wake_fd = must(eventfd(0, EFD_CLOEXEC), "eventfd");
	struct frame frame = { .volume = config->rules.volume };
	struct board_settings settings = config->board;
	struct poller poller;
	struct board *board;
	bool works;

	poller_init(&poller);
	board = board_create(&poller, wake_fd);
	settings.sound.priority = 1;
	board_configure(board, &settings,
			BIT(settings.buzzer.pin.wired ? DRIVER_SOUND_PIN : DRIVER_SOUND));
	for (int pad = 0; pad < 4 && !dialog_wait(NOTE_LENGTH); pad++) {
		frame_sound_pad(&frame, pad, config->rules.pitch[pad]);
		board_show(board, &frame);
	}
	dialog_wait(NOTE_LENGTH);
	works = report_devices(board);
	if (board_close(board, clock_now() + SECONDS(2)))
		close(wake_fd);
	poller_destroy(&poller);
	return works;
}
