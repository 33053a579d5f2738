#include <string.h>
#include <unistd.h>

#include "board/sound/cards.h"
#include "daemon/setup/dialog.h"
#include "daemon/setup/probe.h"

#define TICK MS(10)
/* Long enough for a pull to charge the capacitor on a long wire. */
#define SETTLE_TIME MS(30)
#define TICKS_PULLED_UP 60
#define TICKS_PULLED_DOWN 12
/* A change that lasts fewer ticks than this is noise. */
#define TICKS_STEADY 3

/* Returns the pins of the buses in use. The kernel would grant them, and break their bus. */
static uint32_t bus_pins(void)
{
	static const struct {
		const char *path;
		uint32_t gpios;
	} buses[] = {
		/* A sound HAT uses this bus without a /dev/i2c-1. */
		{ "/sys/bus/i2c/devices/i2c-1", BIT(2) | BIT(3) },
		{ "/dev/spidev0.0", FIRST_BITS(5) << 7 },
		{ "/dev/serial0", BIT(14) | BIT(15) },
		{ "/dev/spidev1.0", FIRST_BITS(4) << 18 },
	};
	uint32_t taken = BIT(0) | BIT(1);
	struct card cards[MAX_CARDS];

	for (int i = 0; i < LENGTH(buses); i++)
		taken |= access(buses[i].path, F_OK) == 0 ? buses[i].gpios : 0;
	for (int i = cards_list(cards); i--;)
		taken |= cards[i].kind == CARD_HAT ? FIRST_BITS(4) << 18 : 0;
	return taken;
}

void probe_open(struct probe *probe, const char *header)
{
	const char *chip;

	*probe = (struct probe){ .finder.header = header };
	chip = chip_find(&probe->finder, &probe->pin[0]);
	FOR_EACH_BIT(gpio, chip ? FIRST_BITS(HEADER_GPIOS) & ~bus_pins() : 0) {
		char holder[CHIP_NAME_SIZE] = "";

		probe->pin[gpio] = (struct pin){ .wired = true, .line = gpio };
		probe->line[gpio].pin = &probe->pin[gpio];
		if (gpio_line_holder(chip, gpio, holder, sizeof(holder)) < 0 &&
		    !gpio_line_is_output(chip, gpio))
			probe->free |= BIT(gpio);
		probe->daemon_runs |= strcmp(holder, GPIO_CONSUMER) == 0;
	}
	probe->node_count = evdev_open_all(probe->node);
}

void probe_open_virtual(struct probe *probe)
{
	*probe = (struct probe){ .free = FIRST_BITS(HEADER_GPIOS) & ~FIRST_BITS(2),
				 .is_virtual = true };
}

static bool request(struct probe *probe, int gpio, enum gpio_mode mode, enum pull pull, bool high)
{
	line_release(&probe->line[gpio]);
	probe->pin[gpio].pull = pull;
	return line_request(&probe->line[gpio], &probe->finder, mode, high);
}

static void save_level(struct probe *probe, int gpio)
{
	if (!(probe->saved & BIT(gpio)) && request(probe, gpio, GPIO_INPUT, PULL_DEFAULT, false)) {
		probe->saved |= BIT(gpio);
		probe->saved_high |= line_get(&probe->line[gpio]) > 0 ? BIT(gpio) : 0;
	}
}

void probe_release(struct probe *probe, int gpio)
{
	if (probe->saved & BIT(gpio))
		request(probe, gpio, GPIO_INPUT,
			probe->saved_high & BIT(gpio) ? PULL_UP : PULL_DOWN, false);
	line_release(&probe->line[gpio]);
	probe->listening &= ~BIT(gpio);
}

bool probe_drive(struct probe *probe, int gpio, bool high)
{
	if (!(probe->free & ~probe->pressed & BIT(gpio)))
		return false;
	if (probe->is_virtual)
		return true;
	save_level(probe, gpio);
	probe->listening &= ~BIT(gpio);
	return request(probe, gpio, GPIO_OUTPUT, PULL_DEFAULT, high);
}

void probe_close(struct probe *probe)
{
	FOR_EACH_BIT(gpio, probe->saved)
		probe_release(probe, gpio);
	for (int i = 0; i < probe->node_count; i++)
		evdev_close(probe->node[i].evdev);
}

static void pull(struct probe *probe, bool up)
{
	probe->pulled_up = up;
	FOR_EACH_BIT(gpio, probe->listening) {
		if (!request(probe, gpio, GPIO_INPUT, up ? PULL_UP : PULL_DOWN, false))
			probe->listening &= ~BIT(gpio);
	}
	usleep(SETTLE_TIME);
}

static uint32_t high_pins(struct probe *probe)
{
	uint32_t high = 0;

	FOR_EACH_BIT(gpio, probe->listening)
		high |= line_get(&probe->line[gpio]) > 0 ? BIT(gpio) : 0;
	return high;
}

static uint32_t changed_pins(struct probe *probe)
{
	return (high_pins(probe) ^ probe->idle_high[probe->pulled_up]) & probe->listening;
}

void probe_listen(struct probe *probe, uint32_t excluded)
{
	probe->free &= ~excluded;
	probe->listening = probe->is_virtual ? 0 : probe->free;
	FOR_EACH_BIT(gpio, probe->listening)
		save_level(probe, gpio);
	for (int up = 0; up < 2; up++) {
		pull(probe, up);
		probe->idle_high[up] = high_pins(probe);
	}
}

/*
 * Reads one event, and returns false if there is none. Sets pin->wired if the event is a press. The
 * Enter key never counts, because the owner types it to answer questions.
 */
static bool next_event(struct libevdev *evdev, struct pin *pin)
{
	struct input_event event;

	if (libevdev_next_event(evdev, LIBEVDEV_READ_FLAG_NORMAL, &event) < 0)
		return false;
	*pin = (struct pin){ .active_low = true, .pull = PULL_UP, .line = event.code };
	if (event.type == EV_KEY) {
		pin->wired =
			event.value == 1 && event.code != KEY_ENTER && event.code != KEY_KPENTER;
	} else if (event.type == EV_ABS) {
		pin->direction = 1;
		pin->direction = evdev_closed(evdev, pin, false) ? 1 : -1;
		pin->wired = evdev_closed(evdev, pin, false);
	}
	return true;
}

static bool encoder_pressed(struct probe *probe, struct pin *pin)
{
	for (int i = 0; i < probe->node_count; i++) {
		while (next_event(probe->node[i].evdev, pin)) {
			pin->input = i + 1;
			if (pin->wired)
				return true;
		}
	}
	return false;
}

static bool still_down(struct probe *probe, const struct pin *pin)
{
	if (!pin->input)
		return changed_pins(probe) & BIT(pin->line);
	while (encoder_pressed(probe, &(struct pin){ 0 }))
		;
	return evdev_closed(probe->node[pin->input - 1].evdev, pin, true);
}

/*
 * Returns the pull for a button that is being held. A normally closed switch works only with the
 * pull under which it was seen. A button with a resistor of its own works with both, and gets the
 * pull that agrees with that resistor.
 */
static enum pull working_pull(struct probe *probe, const struct pin *pin)
{
	if (probe->pulled_up != pin->active_low) {
		pull(probe, pin->active_low);
		if (!(changed_pins(probe) & BIT(pin->line)))
			pull(probe, !pin->active_low);
	}
	return probe->pulled_up ? PULL_UP : PULL_DOWN;
}

/*
 * Polls the header once, and returns whether a button is pressed. The caller keeps `steady`, the
 * pins that differ from their idle level, and `ticks`, the number of polls for which they have.
 */
static bool header_pressed(struct probe *probe, uint32_t *steady, int *ticks, struct pin *pin)
{
	uint32_t changed = changed_pins(probe);

	*ticks = changed && changed == *steady ? *ticks + 1 : 1;
	*steady = changed;
	if (*ticks < TICKS_STEADY)
		return false;
	probe->pressed |= changed;
	*pin = (struct pin){ .wired = true, .line = __builtin_ctz(changed) };
	pin->active_low = probe->idle_high[probe->pulled_up] & BIT(pin->line);
	pin->pull = working_pull(probe, pin);
	return true;
}

bool probe_await_press(struct probe *probe, struct pin *pin)
{
	uint32_t steady = 0;
	int left = TICKS_PULLED_UP, ticks = 0;

	if (!probe->pulled_up)
		pull(probe, true);
	while (!encoder_pressed(probe, pin) && !header_pressed(probe, &steady, &ticks, pin)) {
		if (dialog_wait(TICK))
			return false;
		if (--left <= 0 && !steady) {
			pull(probe, !probe->pulled_up);
			left = probe->pulled_up ? TICKS_PULLED_UP : TICKS_PULLED_DOWN;
		}
	}
	dialog_say("  Got it. Let go.");
	for (ticks = 0; ticks < TICKS_STEADY; ticks = still_down(probe, pin) ? 0 : ticks + 1) {
		if (dialog_wait(TICK))
			return false;
	}
	dialog_drop_input();
	return true;
}
