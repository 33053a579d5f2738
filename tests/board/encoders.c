/* The search for a missing USB encoder. tests/vm/guest/test_encoders.py has real input devices. */
#include <glob.h>
#include <semaphore.h>
#include <stdatomic.h>
#include <sys/eventfd.h>
#include <unistd.h>

#include "board/board.h"
#include "board/input/evdev.h"
#include "common/clock.h"
#include "tests/suite.h"

static struct board_settings settings = { .button[0] = { .wired = true, .input = 1 } };
static struct poller poller;
static struct board *board;
static atomic_int searches, search_threads;
static atomic_bool search_blocks;
static sem_t blocked;

/* Replaces libc's glob(), which each search calls once to list the input devices. Finds none. */
/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int glob(const char *pattern, int flags, int (*on_error)(const char *, int), glob_t *paths)
{
	static _Thread_local bool counted;

	search_threads += !counted;
	counted = true;
	searches++;
	while (search_blocks) {
		sem_post(&blocked);
		pause();
	}
	return GLOB_NOMATCH;
}

static void setup(void)
{
	sem_init(&blocked, 0, 0);
	poller_init(&poller);
	board = board_create(&poller, eventfd(0, 0));
}

/* Runs the loop's part, on a clock that gains a second in each turn. */
static void run_until_searches(int count)
{
	for (usec_t now = clock_now(); searches < count; now += SECONDS(1)) {
		poller_dispatch(&poller, false);
		board_tend(board, now);
		usleep(1000);
	}
}

START_TEST(one_thread_does_every_search_for_a_missing_encoder)
{
	board_configure(board, &settings, BIT(DRIVER_LINES));
	run_until_searches(5);
	ck_assert_int_eq(search_threads, 1);
	ck_assert_uint_eq(board_review(board, clock_now()).buttons, BIT(0));
}
END_TEST

START_TEST(a_search_that_blocks_delays_neither_a_reload_nor_a_stop)
{
	search_blocks = true;
	board_configure(board, &settings, BIT(DRIVER_LINES));
	sem_wait(&blocked);
	strcpy(settings.input[0], "another encoder");
	board_configure(board, &settings, BIT(DRIVER_LINES));
	sem_wait(&blocked);
	ck_assert(board_close(board, NEVER));
}
END_TEST

static bool matches(const char *name, const char *wanted)
{
	struct libevdev *evdev = libevdev_new();
	bool result;

	libevdev_set_name(evdev, name);
	result = evdev_matches(evdev, wanted);
	libevdev_free(evdev);
	return result;
}

START_TEST(names_match_whatever_their_punctuation)
{
	ck_assert(matches("Ultimarc IPAC 2", "I-PAC"));
	ck_assert(matches("Ultimarc I-PAC 2", "ipac2"));
	ck_assert(matches("Ultimarc IPAC 2", "Ultimarc\u00ae I\u2011PAC"));
	ck_assert(
		matches("DragonRise Inc.   Generic   USB  Joystick  ", "Dragon Rise Inc generic"));
	ck_assert(!matches("Ultimarc IPAC 2", "I-PAC 4"));
	ck_assert(!matches("Ultimarc IPAC 2", "-"));
	ck_assert(matches("USB \u952e\u76d8", "\u952e\u76d8"));
	ck_assert(!matches("USB \u9f20\u6807", "USB \u952e\u76d8"));
}
END_TEST

RUN_TESTS(setup, names_match_whatever_their_punctuation,
	  one_thread_does_every_search_for_a_missing_encoder,
	  a_search_that_blocks_delays_neither_a_reload_nor_a_stop)
