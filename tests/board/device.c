/* The life cycle of a device, and the worker that runs it, tested on a fake device. */
#include <semaphore.h>
#include <sys/eventfd.h>

#include "board/runtime/worker.h"
#include "common/clock.h"
#include "tests/suite.h"

#define BLOCK 99

static bool refuses_open, refuses_serve;
static int opens, closes, serves, shown;
static sem_t entered, gate;
static struct device device;

static int fake_open(struct device *self)
{
	opens++;
	return refuses_open ? device_fail(self, "unplugged") : 0;
}

static int fake_serve(struct device *self, usec_t now)
{
	serves++;
	shown = *(int *)self->value;
	if (shown == BLOCK) {
		sem_post(&entered);
		sem_wait(&gate);
	}
	return refuses_serve ? device_fail(self, "lost") : 0;
}

static void fake_close(struct device *self)
{
	closes++;
}

static const struct device_type fake = { "fake",    sizeof(int), sizeof(int), 0,
					 fake_open, fake_serve,	 fake_close };

static void setup(void)
{
	sem_init(&entered, 0, 0);
	sem_init(&gate, 0, 0);
	device_init(&device, &fake, NULL);
	device_configure(&device, &(int){ 1 });
}

static void expect_back_off(void)
{
	static const int waits[] = { 100, 200, 400, 800, 1600, 3200, 4000, 4000 };
	usec_t now = 0;

	for (int i = 0; i < LENGTH(waits); i++, now = device.due) {
		device_run(&device, now);
		device_run(&device, device.due - 1);
		ck_assert_int_eq(device.due - now, MS(waits[i]));
		ck_assert(opens == i + 1 && closes == i + 1);
		ck_assert_int_eq(device.health.state, DEVICE_FAILED);
	}
}

START_TEST(a_missing_device_is_retried_ever_more_slowly_up_to_4_s)
{
	refuses_open = true;
	expect_back_off();
	ck_assert_str_eq(device.health.text, "unplugged");
	refuses_open = false;
	*(int *)device.value = 7;
	device_run(&device, device.due);
	ck_assert(device.health.state == DEVICE_OK && shown == 7);
}
END_TEST

START_TEST(one_that_opens_and_then_fails_backs_off_too_until_it_has_worked_a_while)
{
	refuses_serve = true;
	expect_back_off();
	refuses_serve = false;
	device_run(&device, device.due);
	refuses_serve = true;
	device_run(&device, SECONDS(100));
	ck_assert_int_eq(device.due, SECONDS(100) + MS(100));
}
END_TEST

START_TEST(only_new_settings_reopen_it_and_their_first_failure_is_no_fault)
{
	device_run(&device, 0);
	device_configure(&device, &(int){ 1 });
	ck_assert_int_eq(closes, 0);
	device_configure(&device, &(int){ 2 });
	ck_assert_int_eq(closes, 1);
	refuses_open = true;
	device_run(&device, 0);
	ck_assert_int_eq(device.health.state, DEVICE_STARTING);
	device_run(&device, device.due);
	ck_assert_int_eq(device.health.state, DEVICE_FAILED);
}
END_TEST

START_TEST(a_blocked_worker_holds_nobody_up_and_then_shows_only_the_newest)
{
	struct worker *worker = worker_create(&fake, eventfd(0, 0));

	worker_configure(worker, &(int){ 1 });
	worker_post(worker, &(int){ BLOCK });
	sem_wait(&entered);
	serves = 0;
	for (int value = 1; value <= 50; value++)
		worker_post(worker, &value);
	worker_stop(worker);
	ck_assert(!worker_join(worker, clock_now()));
	sem_post(&gate);
	ck_assert(worker_join(worker, NEVER));
	ck_assert(shown == 50 && serves == 1 && closes == 1);
}
END_TEST

RUN_TESTS(setup, a_missing_device_is_retried_ever_more_slowly_up_to_4_s,
	  one_that_opens_and_then_fails_backs_off_too_until_it_has_worked_a_while,
	  only_new_settings_reopen_it_and_their_first_failure_is_no_fault,
	  a_blocked_worker_holds_nobody_up_and_then_shows_only_the_newest)
