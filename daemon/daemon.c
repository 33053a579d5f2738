#include <jansson.h>
#include <malloc.h>
#include <string.h>
#include <sysexits.h>
#include <unistd.h>

#include "board/runtime/worker.h"
#include "common/clock.h"
#include "common/entropy.h"
#include "common/file.h"
#include "common/log.h"
#include "common/systemd.h"
#include "daemon/calendar.h"
#include "daemon/control/commands.h"
#include "daemon/daemon.h"
#include "daemon/loader.h"
#include "daemon/loop.h"
#include "daemon/safe.h"

/* Both are below the kernel's interrupt threads (50). Sound is higher, since a gap can be heard. */
#define LOOP_PRIORITY 20
#define SOUND_PRIORITY 21
/*
 * How long a stop serves the requests that are waiting. It is processor time, so that a busy
 * machine serves as many as an idle one.
 */
#define LAST_REQUESTS MS(250)
/* How long a stop waits for the records to be saved. */
#define SAVE_TIMEOUT MS(3500)
#define PREVIEW_POLL MS(20)
#define LOAN_POLL MS(20)

struct daemon {
	const struct options *options;
	struct loop loop;
	struct loader loader;
	struct storage *storage;
	struct calendar calendar;
	struct board *board;
	struct cabinet cabinet;
	struct server server;
	struct faults faults;
	struct dispatcher dispatcher;
	int64_t sent[EVENT_TYPES]; /* see send_if_changed() */
	usec_t review_at;	   /* the latest time for the next turn of the loop */
	int preview_id;		   /* the last that the board was given */
	bool has_lent;		   /* as the board was last configured */
	bool warned_of_clock;
};

static void configure_board(struct daemon *daemon)
{
	const struct config *config = &daemon->loader.config;
	struct board_settings settings = config->board;
	bool real = daemon->loader.configured && !daemon->options->virtual;
	uint32_t kinds = real ? FIRST_BITS(DRIVER_KINDS) : 0;

	if (daemon->options->virtual)
		kinds = BIT(DRIVER_SOUND);
	else
		settings.sound.priority = SOUND_PRIORITY;
	/* With --virtual, `auto` is the desktop's sound, and having none is no fault. */
	settings.sound.optional = daemon->options->virtual && !settings.sound.device[0];
	if (settings.sound.optional)
		strcpy(settings.sound.device, "default");
	strcpy(settings.sound_file[CLIP_OF(CUE_PREVIEW)], daemon->dispatcher.preview.path);
	settings.preview_id = daemon->preview_id = daemon->dispatcher.preview.id;
	daemon->has_lent = daemon->dispatcher.loan.child;
	if (daemon->has_lent) {
		loan_remove_pins(&settings);
		kinds &= BIT(DRIVER_LINES);
	}
	safe_note(daemon->options->socket, real ? config : NULL);
	board_configure(daemon->board, &settings, kinds);
}

/* A config that is only being tried with --virtual is not stored, since it must never drive pins.
 */
static bool keeps_last_good(const struct options *options)
{
	return !options->virtual || !options->config;
}

static void keep_as_last_good(struct daemon *daemon)
{
	if (keeps_last_good(daemon->options))
		storage_keep_config(daemon->storage, &daemon->loader.config);
}

static void list_devices(struct daemon *daemon)
{
	static const enum fault fault_of[DRIVER_KINDS] = {
		[DRIVER_LINES] = FAULT_GPIO,
		[DRIVER_SOUND] = FAULT_SOUND,
		[DRIVER_SOUND_PIN] = FAULT_SOUND,
		[DRIVER_DISPLAY] = FAULT_DISPLAY,
	};
	struct board_device device;

	faults_add_device(&daemon->faults, "config", FAULT_CONFIG, &daemon->loader.health);
	for (int i = 0; board_device(daemon->board, i, &device); i++)
		faults_add_device(&daemon->faults, device.name, fault_of[device.kind],
				  device.health);
	faults_add_device(&daemon->faults, "storage", FAULT_STORAGE,
			  storage_health(daemon->storage));
	faults_add_device(&daemon->faults, "clock", FAULT_NONE, &daemon->calendar.health);
}

/* Sends the event if its value differs from the last. */
static void send_if_changed(struct daemon *daemon, enum event_type type, int64_t value)
{
	if (value == daemon->sent[type])
		return;
	daemon->sent[type] = value;
	dispatch_now(&daemon->dispatcher, type, (int)MIN(value, INT_MAX));
}

/* Gives the cabinet the stored records when they have been read, and a backup's when it is ready.
 */
static void follow_storage(struct daemon *daemon)
{
	struct storage *storage = daemon->storage;
	usec_t due = storage_review(storage, daemon->cabinet.book, clock_now());

	daemon->review_at = MIN(daemon->review_at, due);
	send_if_changed(daemon, EVENT_STORED, storage_safe_debt(storage));
	if (storage_state(storage) != daemon->cabinet.records_state)
		dispatch_records(&daemon->dispatcher, EVENT_RECORDS);
	if (restore_is_prepared(storage_restore(storage)))
		dispatch_records(&daemon->dispatcher, EVENT_RESTORE);
}

/* Tells the cabinet what has stopped or started working. */
static void review_health(struct daemon *daemon)
{
	usec_t now = clock_now();
	struct parts lost = board_review(daemon->board, now);
	struct worn worn = board_review_wear(daemon->board, now);

	if (board_take_overflows(daemon->board) & BIT(BUTTON(CONTROL_COIN)))
		faults_note_lost_coins(&daemon->faults, now);
	send_if_changed(daemon, EVENT_LOST_BUTTONS, lost.buttons);
	send_if_changed(daemon, EVENT_LOST_OUTPUTS, lost.outputs);
	send_if_changed(daemon, EVENT_BOUNCING, worn.bouncing);
	send_if_changed(daemon, EVENT_NOISY, worn.noisy);
	follow_storage(daemon);
	if (faults_review(&daemon->faults, &daemon->cabinet.status, now))
		dispatch_now(&daemon->dispatcher, EVENT_FAULTS, (int)daemon->faults.raised);
}

static void follow_clock(struct daemon *daemon)
{
	struct calendar *calendar = &daemon->calendar;
	bool may_wait = !(daemon->cabinet.frame.lit & (BIT(OUTPUT_PLAYING) | BIT(OUTPUT_MOTOR)));
	bool hours_ignored;

	if (calendar_review(calendar, clock_now(), may_wait))
		dispatch_now(&daemon->dispatcher, calendar_event(calendar), calendar->minute);
	daemon->review_at = calendar->due;
	hours_ignored = daemon->cabinet.status.hours == HOURS_NO_CLOCK ||
			daemon->cabinet.status.hours == HOURS_NO_ZONE;
	if (hours_ignored && !daemon->warned_of_clock)
		log_line(LOG_WARNING, "staying awake, because of the clock: %s",
			 calendar->health.text);
	daemon->warned_of_clock = hours_ignored;
}

/*
 * Tells the other programs that the config has been read. Those that are running get the event.
 * systemd starts the others, by the path units that watch a file beside the socket.
 */
static void announce_config(struct daemon *daemon)
{
	char path[PATH_MAX];

	dispatch_now(&daemon->dispatcher, EVENT_CONFIG_READ, daemon->loader.reading.line);
	snprintf(path, sizeof(path), "%s.config-read", daemon->options->socket);
	if (!daemon->options->virtual)
		file_close(open(path, O_WRONLY | O_CREAT | O_NOFOLLOW | O_CLOEXEC, 0644), 0);
}

/* Notes each new reading of the config, and puts a good one in force once nobody is playing. */
static void follow_config(struct daemon *daemon)
{
	static const char *const waits_until[] = {
		[ACTIVITY_LATCH] = "Reset releases the latched win",
		[ACTIVITY_GAME] = "the game is over, or is ended by Reset",
		[ACTIVITY_TICKETS] = "the tickets have been paid",
		[ACTIVITY_WIN_OUTPUT] = "the win output is off",
		[ACTIVITY_ENDING] = "the game's ending has been played",
		[ACTIVITY_COIN_METER] = "the coin meter has counted its coins",
	};
	struct loader *loader = &daemon->loader;

	if (loader_take_result(loader))
		announce_config(daemon);
	if (!loader->pending)
		return;
	/* A press that is still on its way may begin a game. */
	if (cabinet_at_rest(&daemon->cabinet))
		dispatch_until(&daemon->dispatcher, clock_now());
	/* The first config applies at once. Without it, no Reset button could release a latch. */
	if (loader->configured && !cabinet_at_rest(&daemon->cabinet)) {
		loader_wait(loader, waits_until[cabinet_activity(&daemon->cabinet)]);
		return;
	}
	if (game_in_progress(&daemon->cabinet.game))
		dispatch_now(&daemon->dispatcher, EVENT_INTERRUPT, 0);
	loader_apply(loader);
	configure_board(daemon);
	calendar_use_zone(&daemon->calendar, loader->config.timezone);
	dispatch_event(&daemon->dispatcher, &(struct event){ .type = EVENT_RULES });
	keep_as_last_good(daemon);
	log_line(LOG_INFO, "the config is now in force");
}

static void follow_preview(struct daemon *daemon)
{
	struct preview *preview = &daemon->dispatcher.preview;

	if (!preview->expires)
		return;
	if (daemon->preview_id != preview->id)
		configure_board(daemon);
	daemon->review_at = MIN(daemon->review_at, clock_now() + PREVIEW_POLL);
	if (board_preview_id(daemon->board) == preview->id)
		dispatch_now(&daemon->dispatcher, EVENT_PREVIEW, 0);
	else if (clock_now() < preview->expires)
		return;
	preview->expires = 0;
}

static void follow_loan(struct daemon *daemon)
{
	struct loan *loan = &daemon->dispatcher.loan;

	if (!loan->child)
		return;
	loan_review(loan, cabinet_at_rest(&daemon->cabinet));
	if (daemon->has_lent != (loan->child != 0))
		configure_board(daemon);
	daemon->review_at = MIN(daemon->review_at, clock_now() + LOAN_POLL);
}

/* Returns false if the config is refused, and no other may be used in its place. */
static bool read_config(struct daemon *daemon)
{
	const struct options *options = daemon->options;
	struct loader *loader = &daemon->loader;
	const struct reading *reading = &loader->reading;
	struct config last_good;

	loader_open(loader, options->config, options->virtual);
	if (reading->result == CONFIG_GOOD && !reading->is_blank)
		return true;
	if (keeps_last_good(options) && storage_last_good(options->state, &last_good))
		loader_remember(loader, &last_good);
	/* The last good config may have come from another file than the one that --config names. */
	if (reading->result != CONFIG_BAD || (loader->configured && !options->config))
		return true;
	if (reading->is_blank)
		log_line(LOG_ERR, "%s", reading->text);
	return false;
}

static void start(struct daemon *daemon)
{
	const struct config *config = &daemon->loader.config;

	if (!daemon->options->virtual)
		thread_set_priority(LOOP_PRIORITY);
	daemon->board = board_create(&daemon->loop.poller, daemon->loop.wake_fd);
	configure_board(daemon);
	cabinet_init(&daemon->cabinet, &daemon->loader.book, entropy_bits(), entropy_id(),
		     clock_now());
	daemon->dispatcher = (struct dispatcher){
		.cabinet = &daemon->cabinet,
		.board = daemon->board,
		.storage = daemon->storage,
		.server = &daemon->server,
		.view = { &daemon->cabinet, config, &daemon->faults, daemon->options->virtual },
		.loader = &daemon->loader,
		.loan = { daemon->options->config, daemon->options->virtual },
		.verbose = daemon->options->verbose,
		.deadline = cabinet_deadline(&daemon->cabinet),
	};
	gethostname(daemon->dispatcher.view.host_name,
		    sizeof(daemon->dispatcher.view.host_name) - 1);
	list_devices(daemon);
	loader_start(&daemon->loader, daemon->loop.wake_fd);
	if (daemon->loader.reading.result == CONFIG_GOOD)
		keep_as_last_good(daemon);
	follow_clock(daemon);
	review_health(daemon);
	announce_config(daemon);
	dispatch_store(&daemon->dispatcher);
}

/* Returns false when it is time to stop. */
static bool turn(struct daemon *daemon)
{
	usec_t core = daemon->dispatcher.deadline.at, board = board_deadline(daemon->board);
	struct wakeup wakeup = loop_wait(&daemon->loop, MIN(daemon->review_at, MIN(core, board)));
	usec_t horizon = board_horizon(daemon->board);

	/*
	 * Time advances only as far as every edge is known: to the newest edge, or to the deadline
	 * that fired. So a late loop still puts a press and a timeout in their true order.
	 */
	dispatch_until(&daemon->dispatcher, MAX(horizon, wakeup.deadline));
	if (wakeup.deadline)
		board_tend(daemon->board, clock_now());
	if (wakeup.reload)
		loader_reload(&daemon->loader);
	if (wakeup.socket)
		commands_serve(&daemon->dispatcher);
	commands_release_abandoned(&daemon->dispatcher);
	follow_config(daemon);
	follow_clock(daemon);
	follow_preview(daemon);
	follow_loan(daemon);
	review_health(daemon);
	return !wakeup.stop;
}

/* Returns false if a thread is stuck in a device, and the process must leave without it. */
static bool stop(struct daemon *daemon)
{
	usec_t cpu_limit = clock_cpu_time() + LAST_REQUESTS, began, deadline;
	bool closed;

	systemd_notify("STOPPING=1");
	while (server_has_work(&daemon->server) && clock_cpu_time() < cpu_limit)
		commands_serve(&daemon->dispatcher);
	began = clock_now();
	loan_review(&daemon->dispatcher.loan, false);
	dispatch_now(&daemon->dispatcher, EVENT_INTERRUPT, true);
	dispatch_store(&daemon->dispatcher);
	storage_stop(daemon->storage);
	deadline = clock_now() + BOARD_TIMEOUT;
	closed = board_close(daemon->board, deadline);
	closed &= loader_close(&daemon->loader, deadline);
	if (!storage_join(daemon->storage, deadline)) {
		systemd_notify("EXTEND_TIMEOUT_USEC=%lld", (long long)SAVE_TIMEOUT);
		closed &= storage_join(daemon->storage, began + SAVE_TIMEOUT);
	}
	server_close(&daemon->server);
	faults_destroy(&daemon->faults);
	return closed;
}

int daemon_run(const struct options *options)
{
	/* The struct is static only because it is large. Functions take it as an argument. */
	static struct daemon daemon;

	/* Otherwise jansson reads /dev/urandom, which can take seconds so early in a boot. */
	json_object_seed((size_t)entropy_bits());
	/* A large block is then a mapping of its own, and uses only the pages that are written. */
	mallopt(M_MMAP_THRESHOLD, 32 << 10);
	mallopt(M_TOP_PAD, 0);
	daemon.options = options;
	if (!read_config(&daemon))
		return EX_CONFIG;
	calendar_init(&daemon.calendar, daemon.loader.config.timezone);
	loop_open(&daemon.loop);
	if (!server_open(&daemon.server, options->socket))
		return EX_CANTCREAT;
	daemon.storage = storage_open(options->state, !options->virtual, daemon.loop.wake_fd);
	if (!daemon.storage) {
		server_close(&daemon.server);
		_exit(EX_CANTCREAT);
	}
	loop_watch_socket(&daemon.loop, daemon.server.epoll);
	systemd_notify("STATUS=no faults");
	start(&daemon);
	systemd_notify("READY=1");
	while (turn(&daemon))
		;
	if (!stop(&daemon)) {
		log_line(LOG_WARNING, "a device is not answering; stopping without it");
		_exit(EX_OK);
	}
	return EX_OK;
}
