/* Starting, reloading and stopping. */
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "board/runtime/clock.h"
#include "board/runtime/worker.h"
#include "daemon/daemon.h"
#include "daemon/log.h"
#include "daemon/safe.h"

/* Below the kernel's interrupt threads (50). Sound is above the loop: it is brief, and audible. */
#define LOOP_PRIORITY 20
#define SOUND_PRIORITY 21

static uint64_t fresh_seed(void)
{
	uint64_t seed = 0;

	/* Early in a boot this is not fit for keys, but it differs each time and never waits. */
	if (getrandom(&seed, sizeof(seed), GRND_INSECURE) < 0 &&
	    getrandom(&seed, sizeof(seed), GRND_NONBLOCK) < 0)
		seed = (uint64_t)clock_now() ^ (uint64_t)getpid() << 40;
	return seed;
}

static void configure_board(struct daemon *daemon)
{
	struct board_settings settings = daemon->config.board;
	bool real = daemon->configured && !daemon->options.virtual;
	uint32_t parts = real ? FIRST_BITS(PART_COUNT) : 0;

	if (daemon->options.virtual)
		parts = BIT(PART_SOUND);
	else
		settings.sound.priority = SOUND_PRIORITY;
	if (daemon_sound_is_optional(daemon))
		strcpy(settings.sound.device, "default");
	safe_note(daemon->options.socket, real ? &daemon->config : NULL);
	board_configure(&daemon->board, &settings, parts);
}

static void take_config(struct daemon *daemon)
{
	daemon->config = daemon->stored.config = daemon->reading.config;
	daemon->configured = true;
	/* A file that was only tried out must never come to drive pins. */
	daemon->stored.has_config = !(daemon->options.virtual && daemon->options.config);
}

static void judge_reading(struct daemon *daemon)
{
	const struct reading *reading = &daemon->reading;
	struct health *health = &daemon->config_health;
	const char *meanwhile = "";

	health->state = reading->finding == CONFIG_GOOD ? DEVICE_OK : DEVICE_FAILED;
	if (reading->finding == CONFIG_ABSENT && daemon->options.virtual && !daemon->configured) {
		*health = (struct health){ .state = DEVICE_OK, .text = "the defaults" };
		return;
	}
	if (health->state == DEVICE_FAILED)
		meanwhile = daemon->configured ? " (until then, the last good config runs)"
					       : " (until then, no pin is claimed)";
	else if (daemon->reading_waits)
		meanwhile = " (its changes wait until the game is over and the win output is off)";
	snprintf(health->text, sizeof(health->text), "%.400s%s", reading->text, meanwhile);
}

bool daemon_prepare(struct daemon *daemon)
{
	const struct options *options = &daemon->options;

	source_read(&daemon->reading, options->config, stderr);
	daemon->config = daemon->reading.config;
	if (daemon->reading.finding == CONFIG_GOOD)
		take_config(daemon);
	if (daemon->reading.finding == CONFIG_BAD) {
		if (options->config || !storage_last_good(options->state, &daemon->config))
			return false;
		daemon->configured = true;
	}
	judge_reading(daemon);
	return true;
}

static void watch_source(struct daemon *daemon)
{
	worker_configure(daemon->source,
			 &(struct source_settings){ daemon->options.config, &daemon->readings });
}

void daemon_start(struct daemon *daemon, int epoll, int wake_fd)
{
	struct stored_records *ledger = &daemon->stored.ledger;
	struct storage_settings storage = { .folder = daemon->options.state };

	storage.unread = storage_load(storage.folder, ledger);
	if (!daemon->options.virtual)
		thread_set_priority(LOOP_PRIORITY);
	board_init(&daemon->board, epoll, wake_fd);
	for (int button = 0; button < BUTTON_COUNT; button++)
		daemon->board.buttons.debouncer.contact[button].counts = ledger->button[button];
	configure_board(daemon);
	cabinet_init(&daemon->cabinet, &daemon->config.rules, &ledger->records, fresh_seed(),
		     clock_now());

	daemon->storage = worker_create(&storage_device, wake_fd);
	worker_configure(daemon->storage, &storage);
	daemon_store(daemon);
	daemon->source = worker_create(&source_device, wake_fd);
	mailbox_init(&daemon->readings, sizeof(struct reading), wake_fd);
	if (daemon->config_health.state == DEVICE_FAILED)
		watch_source(daemon);
	daemon_send(daemon, EVENT_BAD_LINE, daemon->reading.line);
	daemon_review(daemon);
}

void daemon_reload(struct daemon *daemon)
{
	daemon->reloads++;
	watch_source(daemon);
	worker_post(daemon->source, &daemon->reloads);
}

void daemon_follow_config(struct daemon *daemon)
{
	if (mailbox_take(&daemon->readings, &daemon->reading)) {
		daemon->reading_waits = daemon->reading.finding == CONFIG_GOOD &&
					!(daemon->configured &&
					  config_equal(&daemon->reading.config, &daemon->config));
		judge_reading(daemon);
		daemon_send(daemon, EVENT_BAD_LINE, daemon->reading.line);
	}
	if (!daemon->reading_waits || !cabinet_at_rest(&daemon->cabinet))
		return;
	/* A press that is still on its way may begin a game. */
	daemon_catch_up(daemon, clock_now());
	if (!cabinet_at_rest(&daemon->cabinet))
		return;
	daemon->reading_waits = false;
	take_config(daemon);
	judge_reading(daemon);
	configure_board(daemon);
	daemon_dispatch(daemon, &(struct event){ .type = EVENT_RULES });
	daemon_store(daemon);
	log_line(LOG_INFO, "the config is now in force");
}

bool daemon_stop(struct daemon *daemon)
{
	usec_t deadline = clock_now() + BOARD_TIMEOUT;
	bool closed;

	daemon_send(daemon, EVENT_INTERRUPT, 0);
	daemon_store(daemon);
	worker_stop(daemon->storage);
	worker_stop(daemon->source);
	closed = board_close(&daemon->board, deadline);
	closed &= worker_join(daemon->storage, deadline);
	if (!worker_join(daemon->source, deadline))
		return false;
	mailbox_destroy(&daemon->readings);
	return closed;
}
