/*
 * A GPIO bank is a set of button and output lines. Each line is requested separately, so a line
 * that fails does not affect the others. There are two banks. The header's lines never block, so
 * the loop serves them. The lines of all other chips may be on a slow bus, so a worker serves them.
 */
#include <string.h>

#include "board/driver.h"
#include "board/input/gpio.h"
#include "board/output/lines.h"

/* How often a closed contact is read again, so that a lost edge cannot leave its button down. */
#define REREAD_INTERVAL MS(500)
#define ALWAYS_ON (FIRST_BITS(MAX_ALWAYS_ON) << OUTPUT_ALWAYS_ON)

struct bank_settings {
	char header[CHIP_NAME_SIZE];
	struct pin button[BUTTON_COUNT];
	struct pin output[OUTPUT_COUNT];
	struct edge_sink sink;
};

struct bank {
	struct line line[OUTPUT_COUNT + BUTTON_COUNT];
	struct output_lines outputs;
	struct gpio_button button[BUTTON_COUNT];
	struct parts wired;
	usec_t check_at, reread_at;
	usec_t retry_delay;
};

static int bank_open(struct device *device)
{
	const struct bank_settings *settings = device->settings;
	struct bank *bank = device->state;

	bank->outputs.line = bank->line;
	bank->retry_delay = DEVICE_RETRY_FIRST;
	for (int i = 0; i < OUTPUT_COUNT; i++) {
		if (settings->output[i].wired) {
			bank->wired.outputs |= BIT(i);
			bank->line[i].pin = &settings->output[i];
		}
	}
	for (int i = 0; i < BUTTON_COUNT; i++) {
		struct line *line = &bank->line[OUTPUT_COUNT + i];

		if (settings->button[i].wired && !line->pin) {
			bank->wired.buttons |= BIT(i);
			line->pin = &settings->button[i];
			bank->button[i] = (struct gpio_button){ line, device, &settings->sink, i };
		}
	}
	return 0;
}

static struct parts held_lines(const struct bank *bank)
{
	struct parts held = { .outputs = bank->outputs.held };

	FOR_EACH_BIT(i, bank->wired.buttons)
		held.buttons |= bank->button[i].line->handle ? BIT(i) : 0;
	return held;
}

static bool same_parts(struct parts a, struct parts b)
{
	return a.buttons == b.buttons && a.outputs == b.outputs;
}

/* Tests the lines that are held, requests the missing lines, and updates the device's health. */
static void check_lines(struct device *device, usec_t now)
{
	const struct bank_settings *settings = device->settings;
	struct bank *bank = device->state;
	struct chip_finder finder = { .header = settings->header };
	/* Report an output that has just failed before requesting it again. */
	bool retry = now >= bank->check_at;
	bool was_healthy = same_parts(device->health.working, bank->wired);

	output_lines_check(&bank->outputs, retry ? &finder : NULL);
	output_lines_show(&bank->outputs, *(const uint32_t *)device->value | ALWAYS_ON);
	FOR_EACH_BIT(i, bank->wired.buttons)
		gpio_button_check(&bank->button[i], &finder);

	device->health.working = held_lines(bank);
	if (lines_explain(bank->line, LENGTH(bank->line), device->health.text, HEALTH_TEXT_SIZE)) {
		bank->check_at = now + bank->retry_delay;
		bank->retry_delay = MIN(2 * bank->retry_delay, DEVICE_CHECK);
		return;
	}
	device_describe(device, "%d buttons, %d outputs; what is wired to them cannot be checked",
			bit_count(bank->wired.buttons), bit_count(bank->wired.outputs));
	bank->check_at = device_next_check(now);
	if (was_healthy)
		bank->retry_delay = DEVICE_RETRY_FIRST;
}

static void reread_closed(struct bank *bank, usec_t now)
{
	bool due = now >= bank->reread_at, any = false;

	FOR_EACH_BIT(i, bank->wired.buttons) {
		if (due && bank->button[i].closed)
			gpio_button_check(&bank->button[i], NULL);
		any |= bank->button[i].closed;
	}
	if (!any)
		bank->reread_at = NEVER;
	else if (due || bank->reread_at == NEVER)
		bank->reread_at = now + REREAD_INTERVAL;
}

static int bank_serve(struct device *device, usec_t now)
{
	struct bank *bank = device->state;

	output_lines_show(&bank->outputs, *(const uint32_t *)device->value | ALWAYS_ON);
	reread_closed(bank, now);
	/* When one line fails its whole chip may have failed, so check every line. */
	if (now >= bank->check_at || !same_parts(held_lines(bank), device->health.working))
		check_lines(device, now);
	device->due = MIN(bank->check_at, bank->reread_at);
	return same_parts(device->health.working, bank->wired) ? 0 : DEVICE_DEGRADED;
}

static void bank_close(struct device *device)
{
	struct bank *bank = device->state;

	output_lines_close(&bank->outputs, bank->wired.outputs);
	FOR_EACH_BIT(i, bank->wired.buttons)
		gpio_button_close(&bank->button[i]);
}

static bool wired_alike(const struct pin *a, const struct pin *b)
{
	return pin_same(a, b) && a->active_low == b->active_low && a->pull == b->pull;
}

/* Releases only the lines that have changed, so that no other relay clicks and no coin is lost. */
static bool bank_adjust(struct device *device, const void *settings)
{
	const struct bank_settings *old = device->settings, *new = settings;
	struct bank *bank = device->state;

	if (strcmp(old->header, new->header) != 0)
		return false;
	FOR_EACH_BIT(i, bank->wired.outputs) {
		if (wired_alike(&old->output[i], &new->output[i]))
			continue;
		output_lines_close(&bank->outputs, BIT(i));
		bank->line[i] = (struct line){ 0 };
		bank->wired.outputs &= ~BIT(i);
	}
	FOR_EACH_BIT(i, bank->wired.buttons) {
		if (wired_alike(&old->button[i], &new->button[i]))
			continue;
		gpio_button_close(&bank->button[i]);
		bank->line[OUTPUT_COUNT + i] = (struct line){ 0 };
		bank->wired.buttons &= ~BIT(i);
	}
	memcpy(device->settings, new, sizeof(*new));
	bank->check_at = 0;
	return bank_open(device) == 0;
}

/* Copies either the header's pins or the other chips' pins. Returns the set of pins copied. */
static uint32_t pick_pins(struct pin *to, const struct pin *from, int count, bool on_header)
{
	uint32_t picked = 0;

	for (int i = 0; i < count; i++) {
		if (from[i].wired && !from[i].input && pin_on_header(&from[i]) == on_header) {
			to[i] = from[i];
			picked |= BIT(i);
		}
	}
	return picked;
}

static bool plan_bank(const struct board_settings *board, struct plan *plan, bool on_header)
{
	struct bank_settings *bank = plan->settings;

	memcpy(bank->header, board->header, sizeof(bank->header));
	memcpy(&bank->sink, &plan->sink, sizeof(bank->sink));
	plan->parts.buttons = pick_pins(bank->button, board->button, BUTTON_COUNT, on_header);
	plan->parts.outputs = pick_pins(bank->output, board->output, OUTPUT_COUNT, on_header);
	bank->button[BUTTON(CONTROL_COIN)].counts_pulses = true;
	bank->button[BUTTON(CONTROL_NOTCH)].counts_pulses = true;
	return plan->parts.buttons || plan->parts.outputs;
}

static bool plan_header(const struct board_settings *board, struct plan *plan)
{
	return plan_bank(board, plan, true);
}

static bool plan_expanders(const struct board_settings *board, struct plan *plan)
{
	return plan_bank(board, plan, false);
}

static void render(const void *settings, const struct frame *frame, void *value)
{
	*(uint32_t *)value = frame->lit;
}

#define BANK(name)                                                                                 \
	name, sizeof(struct bank_settings), sizeof(uint32_t), sizeof(struct bank), bank_open,      \
		bank_serve, bank_close,                                                            \
		"a GPIO chip has stopped answering; check its bus and its power", bank_adjust

const struct driver header_driver = {
	.device = { BANK("gpio") },
	.kind = DRIVER_LINES,
	.on_loop = true,
	.plan = plan_header,
	.render = render,
};

const struct driver expander_driver = {
	.device = { BANK("expanders") },
	.kind = DRIVER_LINES,
	.plan = plan_expanders,
	.render = render,
};
