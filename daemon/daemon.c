/* The one way through: event, core, frame, outputs, watchers. */
#include <string.h>
#include <sys/random.h>
#include <unistd.h>

#include "board/clock.h"
#include "board/worker.h"
#include "core/names.h"
#include "daemon/daemon.h"
#include "daemon/log.h"

/* Below the kernel's interrupt threads (50). Sound is above the loop: it is brief, and audible. */
#define LOOP_PRIORITY 20
#define SOUND_PRIORITY 21
/* The time that workers have to close. It must stay below the unit's TimeoutStopSec. */
#define STOP_PATIENCE MS(800)

static uint64_t fresh_seed(void)
{
	uint64_t seed = 0;

	/* Early in a boot this is not fit for keys, but it differs each time and never waits. */
	if (getrandom(&seed, sizeof(seed), GRND_INSECURE) < 0 &&
	    getrandom(&seed, sizeof(seed), GRND_NONBLOCK) < 0)
		seed = (uint64_t)clock_now() ^ (uint64_t)getpid() << 40;
	return seed;
}

/* With --virtual, `auto` is the desktop's sound, and having none is no fault. */
static bool sound_is_optional(const struct daemon *daemon)
{
	return daemon->options.virtual && !daemon->config.board.sound.device[0];
}

static void configure_board(struct daemon *daemon)
{
	struct board_settings settings = daemon->config.board;
	uint32_t parts = daemon->configured ? FIRST_BITS(PART_COUNT) : 0;

	if (daemon->options.virtual)
		parts = BIT(PART_SOUND);
	else
		settings.sound.priority = SOUND_PRIORITY;
	if (sound_is_optional(daemon))
		strcpy(settings.sound.device, "default");
	board_configure(&daemon->board, &settings, parts);
}

static void show(struct daemon *daemon)
{
	board_show(&daemon->board, &daemon->cabinet.frame, daemon->config.rules.volume);
}

static void tell(struct daemon *daemon, enum news news)
{
	const struct game *game = &daemon->cabinet.game;
	json_t *report;

	if (daemon->options.verbose)
		log_line(LOG_DEBUG, "%s: %s, %s, round %d", news_names[news],
			 mode_names[daemon->cabinet.mode], phase_names[game->phase], game->round);
	if (!server_has(&daemon->server, INTEREST_EVENTS))
		return;
	report = status_report(daemon, news_names[news]);
	if (news == NEWS_PRESS)
		json_object_set_new(report, "pad", json_integer(daemon->last_pad + 1));
	server_broadcast(&daemon->server, INTEREST_EVENTS, report);
}

enum verdict daemon_dispatch(struct daemon *daemon, const struct event *event)
{
	enum verdict verdict = cabinet_handle(&daemon->cabinet, event);
	/* When catching up, a frame whose time has already passed would only be a flicker. */
	bool outdated =
		event->type == EVENT_TIMER && cabinet_deadline(&daemon->cabinet).at <= event->time;

	if (!outdated)
		show(daemon);
	/* The light and the sound are on their way; nothing below delays them. */
	if (event->type == EVENT_PRESS)
		daemon->last_pad = event->value;
	FOR_EACH_BIT(news, cabinet_take_news(&daemon->cabinet))
		tell(daemon, (enum news)news);
	if (!outdated && server_has(&daemon->server, INTEREST_FRAMES))
		server_broadcast(&daemon->server, INTEREST_FRAMES, status_frame(daemon));
	return verdict;
}

void daemon_catch_up(struct daemon *daemon, usec_t until)
{
	for (;;) {
		struct deadline deadline = cabinet_deadline(&daemon->cabinet);
		struct event event;

		if (!buttons_next(&daemon->board.buttons, MIN(until, deadline.at), &event)) {
			if (deadline.at > until)
				return;
			event = (struct event){ .type = EVENT_TIMER,
						.time = clock_now(),
						.deadline = deadline };
		}
		daemon_dispatch(daemon, &event);
	}
}

static const char *cause(const struct health *health)
{
	return health->state == DEVICE_FAILED ? health->text : NULL;
}

void daemon_review(struct daemon *daemon)
{
	static const enum fault fault_of[PART_COUNT] = {
		[PART_HEADER] = FAULT_GPIO,	[PART_SOUND] = FAULT_SOUND,
		[PART_EXPANDERS] = FAULT_GPIO,	[PART_PIXELS] = FAULT_DISPLAY,
		[PART_DISPLAY] = FAULT_DISPLAY,
	};
	const char *causes[FAULT_COUNT] = { [FAULT_CONFIG] = cause(&daemon->config_health) };
	uint32_t was = daemon->faults.raised;

	for (enum part part = 0; part < PART_COUNT; part++) {
		if (!causes[fault_of[part]])
			causes[fault_of[part]] = cause(board_health(&daemon->board, part));
	}
	if (sound_is_optional(daemon))
		causes[FAULT_SOUND] = NULL;
	faults_update(&daemon->faults, causes, daemon->cabinet.now);
	if (daemon->faults.raised != was) {
		usec_t now = clock_now();

		daemon_catch_up(daemon, now);
		daemon_dispatch(daemon, &(struct event){ .type = EVENT_FAULTS,
							 .value = (int)daemon->faults.raised,
							 .time = now });
	}
}

void daemon_start(struct daemon *daemon, int epoll, int bell)
{
	const struct config *config = &daemon->config;
	uint64_t seed = config->seed == SEED_RANDOM ? fresh_seed() : (uint64_t)config->seed;

	if (!daemon->options.virtual)
		thread_set_priority(LOOP_PRIORITY);
	board_init(&daemon->board, epoll, bell);
	configure_board(daemon);
	cabinet_init(&daemon->cabinet, &config->rules, &(struct records){ 0 }, seed, clock_now());
	show(daemon);
	daemon_review(daemon);
}

bool daemon_stop(struct daemon *daemon)
{
	usec_t now = clock_now();

	daemon_dispatch(daemon, &(struct event){ .type = EVENT_INTERRUPT, .time = now });
	return board_close(&daemon->board, now + STOP_PATIENCE);
}
