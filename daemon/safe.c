#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "board/board.h"
#include "board/gpio/line.h"
#include "common/clock.h"
#include "common/log.h"
#include "common/must.h"
#include "daemon/safe.h"
#include "daemon/storage/snapshot.h"

static const char *snapshot_path(char path[PATH_MAX], const char *socket)
{
	snprintf(path, PATH_MAX, "%s.claimed", socket);
	return path;
}

void safe_note(const char *socket, const struct config *config)
{
	char path[PATH_MAX];

	if (!config)
		unlink(snapshot_path(path, socket));
	else if (snapshot_write(AT_FDCWD, snapshot_path(path, socket), config) < 0)
		log_line(LOG_WARNING, "cannot write %s: %s; a crash would leave the outputs on",
			 path, strerror(errno));
}

static void release_output(const struct pin *pin, struct line *line, struct chip_finder *finder)
{
	if (!pin->wired)
		return;
	line->pin = pin;
	if (line_request(line, finder, GPIO_OUTPUT, false)) {
		line_release(line);
		line->pin = NULL;
	}
}

/* Makes all outputs inactive. Lamps come last, so that a failing lamp cannot delay a relay. */
static void release_outputs(const struct board_settings *settings)
{
	struct chip_finder finder = { .header = settings->header };
	struct line lines[OUTPUT_COUNT] = { 0 };
	char text[HEALTH_TEXT_SIZE];

	FOR_EACH_BIT(output, FIRST_BITS(OUTPUT_COUNT) & ~LAMPS)
		release_output(&settings->output[output], &lines[output], &finder);
	FOR_EACH_BIT(output, LAMPS)
		release_output(&settings->output[output], &lines[output], &finder);
	if (lines_explain(lines, OUTPUT_COUNT, text, sizeof(text)))
		log_line(LOG_WARNING, "cannot make an output inactive: %s", text);
}

/* Blanks the display and silences the buzzer, by opening them and showing no frame. */
static void blank_devices(const struct board_settings *settings)
{
	struct poller poller;
	struct board *board;

	poller_init(&poller);
	board = board_create(&poller, must(eventfd(0, EFD_CLOEXEC), "eventfd"));
	board_configure(board, settings, BIT(DRIVER_DISPLAY) | BIT(DRIVER_SOUND_PIN));
	if (!board_close(board, clock_now() + BOARD_TIMEOUT))
		_exit(EX_OK);
}

void safe_run(const char *socket)
{
	struct config config;
	char path[PATH_MAX];

	/* Ignore SIGTERM: this work is brief, and must not stop with a relay still on. */
	signal(SIGTERM, SIG_IGN);
	if (!snapshot_read(snapshot_path(path, socket), &config))
		return;
	release_outputs(&config.board);
	blank_devices(&config.board);
}
