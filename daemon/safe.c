#include <errno.h>
#include <signal.h>
#include <string.h>
#include <sys/epoll.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "board/gpio/request.h"
#include "board/runtime/clock.h"
#include "board/runtime/must.h"
#include "daemon/log.h"
#include "daemon/safe.h"
#include "daemon/storage/file.h"
#include "daemon/storage/snapshot.h"

static const char *note_path(char path[PATH_MAX], const char *socket)
{
	snprintf(path, PATH_MAX, "%s.claimed", socket);
	return path;
}

void safe_note(const char *socket, const struct config *config)
{
	char path[PATH_MAX];

	if (!config)
		unlink(note_path(path, socket));
	else if (snapshot_write(note_path(path, socket), config) < 0)
		log_line(LOG_WARNING, "cannot write %s: %s; a crash would leave the outputs on",
			 path, strerror(errno));
}

/* Each by itself and the relay first, so that one line's trouble holds up no other. */
static void release_outputs(const struct board_settings *settings)
{
	struct device listener = { 0 };
	struct claimer claimer = { .device = &listener, .header = settings->header };
	bool told = false;

	for (int output = OUTPUT_COUNT; output-- > 0;) {
		struct gpio_line *line;

		if (!settings->output[output].wired)
			continue;
		line = line_request(&claimer, &settings->output[output], GPIO_OUTPUT, false);
		if (!line && !told)
			log_line(LOG_WARNING, "an output was left as it is: %s",
				 listener.health.text);
		told |= !line;
		gpio_release(line);
	}
}

/* A board that is shown no frame shows darkness. */
static void blank_displays(const struct board_settings *settings)
{
	static struct board board;

	board_init(&board, must(epoll_create1(EPOLL_CLOEXEC), "epoll_create"),
		   must(eventfd(0, EFD_CLOEXEC), "eventfd"));
	board_configure(&board, settings, BIT(PART_DISPLAY) | BIT(PART_PIXELS));
	if (!board_close(&board, clock_now() + BOARD_TIMEOUT))
		_exit(EX_OK);
}

void safe_run(const char *socket)
{
	struct config config;
	char path[PATH_MAX];

	/* It is brief, and must not be cut short with a relay still on. */
	signal(SIGTERM, SIG_IGN);
	if (!snapshot_read(note_path(path, socket), &config))
		return;
	release_outputs(&config.board);
	blank_displays(&config.board);
}
