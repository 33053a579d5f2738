/* The set-up's search for buttons, on a model of one switch and its resistors. */
#include <unistd.h>

#include "daemon/setup/dialog.h"
#include "daemon/setup/probe.h"
#include "tests/board/fake-gpio.h"
#include "tests/suite.h"

#define GPIO 5

static const struct circuit {
	bool to_supply, normally_closed, own_resistor;
	bool active_low;
	enum pull pull;
} circuits[] = {
	{ .active_low = true, .pull = PULL_UP },
	{ .own_resistor = true, .active_low = true, .pull = PULL_UP },
	{ .to_supply = true, .pull = PULL_DOWN },
	{ .to_supply = true, .own_resistor = true, .pull = PULL_DOWN },
	{ .normally_closed = true, .pull = PULL_UP },
	{ .to_supply = true, .normally_closed = true, .active_low = true, .pull = PULL_DOWN },
};

static const struct circuit *circuit;
static int ticks_until_press;
static bool pressed;

static void settle(void)
{
	struct gpio_line *line = &fake_header.line[GPIO];

	if (pressed != circuit->normally_closed)
		line->level = circuit->to_supply;
	else
		line->level = circuit->own_resistor ? !circuit->to_supply : line->pull == PULL_UP;
}

/* NOLINTNEXTLINE(readability-inconsistent-declaration-parameter-name) */
int usleep(useconds_t duration)
{
	settle();
	return 0;
}

bool dialog_wait(usec_t duration)
{
	pressed |= --ticks_until_press == 0;
	settle();
	return ticks_until_press < -1000;
}

/* The probe speaks only to say "Let go". */
void dialog_say(const char *format, ...)
{
	pressed = false;
}

void dialog_drop_input(void)
{
	ck_assert(!pressed);
}

START_TEST(each_kind_of_switch_gets_a_pull_under_which_it_works)
{
	for (circuit = circuits; circuit < circuits + LENGTH(circuits); circuit++) {
		/* The presses begin under each of the probe's two pulls. */
		for (int delay = 1; delay < 80; delay++) {
			struct probe probe = { .finder.header = "", .free = BIT(GPIO) };
			struct pin pin;

			probe.pin[GPIO] = (struct pin){ .wired = true, .line = GPIO };
			probe.line[GPIO].pin = &probe.pin[GPIO];
			ticks_until_press = delay;
			probe_listen(&probe, 0);
			ck_assert(probe_await_press(&probe, &pin));
			ck_assert_int_eq(pin.line, GPIO);
			ck_assert_int_eq(pin.active_low, circuit->active_low);
			ck_assert_int_eq(pin.pull, circuit->pull);
			ck_assert_int_eq(pin_normally_closed(&pin), circuit->normally_closed);
			probe_close(&probe);
		}
	}
}
END_TEST

RUN_TESTS(NULL, each_kind_of_switch_gets_a_pull_under_which_it_works)
