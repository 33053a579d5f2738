/* libgpiod 1.6, as in Debian 12. */
#include <errno.h>
#include <gpiod.h>
#include <stdio.h>
#include <stdlib.h>

#include "board/gpio/gpio.h"

struct gpio_line {
	struct gpiod_chip *chip;
	struct gpiod_line *line;
};

const char gpio_chip_pattern[] = "/dev/gpiochip*";

/* Version 1 of the kernel's GPIO interface has a fixed queue size. */
int gpio_queue_depth(const struct pin *pin)
{
	return 16;
}

int gpio_chip_label(const char *path, char *name, size_t size)
{
	struct gpiod_chip *chip = gpiod_chip_open(path);

	if (!chip)
		return -1;
	snprintf(name, size, "%s", gpiod_chip_label(chip));
	gpiod_chip_close(chip);
	return 0;
}

int gpio_line_holder(const char *path, int line, char *name, size_t size)
{
	struct gpiod_chip *chip = gpiod_chip_open(path);
	struct gpiod_line *info = chip ? gpiod_chip_get_line(chip, (unsigned)line) : NULL;
	const char *holder = info ? gpiod_line_consumer(info) : NULL;

	if (holder)
		snprintf(name, size, "%s", holder);
	if (chip)
		gpiod_chip_close(chip);
	return holder ? 0 : -1;
}

bool gpio_line_is_output(const char *path, int line)
{
	struct gpiod_chip *chip = gpiod_chip_open(path);
	struct gpiod_line *info = chip ? gpiod_chip_get_line(chip, (unsigned)line) : NULL;
	bool output = info && gpiod_line_direction(info) == GPIOD_LINE_DIRECTION_OUTPUT;

	if (chip)
		gpiod_chip_close(chip);
	return output;
}

struct gpio_line *gpio_request(const char *path, const struct pin *pin, enum gpio_mode mode,
			       bool active)
{
	static const int types[] = {
		[GPIO_INPUT] = GPIOD_LINE_REQUEST_DIRECTION_INPUT,
		[GPIO_EDGES] = GPIOD_LINE_REQUEST_EVENT_BOTH_EDGES,
		[GPIO_OUTPUT] = GPIOD_LINE_REQUEST_DIRECTION_OUTPUT,
		[GPIO_OPEN_DRAIN] = GPIOD_LINE_REQUEST_DIRECTION_OUTPUT,
	};
	struct gpio_line *self = calloc(1, sizeof(*self));
	struct gpiod_line_request_config config = { GPIO_CONSUMER, types[mode], 0 };

	if (!self)
		return NULL;
	if (pin->active_low)
		config.flags |= GPIOD_LINE_REQUEST_FLAG_ACTIVE_LOW;
	if (mode == GPIO_OPEN_DRAIN)
		config.flags |= GPIOD_LINE_REQUEST_FLAG_OPEN_DRAIN;
	if (pin->pull == PULL_UP)
		config.flags |= GPIOD_LINE_REQUEST_FLAG_BIAS_PULL_UP;
	else if (pin->pull == PULL_DOWN)
		config.flags |= GPIOD_LINE_REQUEST_FLAG_BIAS_PULL_DOWN;
	else if (mode == GPIO_EDGES)
		config.flags |= GPIOD_LINE_REQUEST_FLAG_BIAS_DISABLE;

	self->chip = gpiod_chip_open(path);
	if (self->chip)
		self->line = gpiod_chip_get_line(self->chip, (unsigned)pin->line);
	if (self->line && gpiod_line_request(self->line, &config, active) == 0)
		return self;
	gpio_release(self);
	return NULL;
}

void gpio_release(struct gpio_line *line)
{
	int error = errno;

	if (line && line->chip)
		gpiod_chip_close(line->chip);
	free(line);
	errno = error;
}

int gpio_set(struct gpio_line *line, bool active)
{
	return gpiod_line_set_value(line->line, active);
}

int gpio_get(struct gpio_line *line)
{
	return gpiod_line_get_value(line->line);
}

int gpio_fd(struct gpio_line *line)
{
	return gpiod_line_event_get_fd(line->line);
}

int gpio_read(struct gpio_line *line, struct gpio_edge edges[GPIO_READ_MAX])
{
	struct gpiod_line_event events[GPIO_READ_MAX];
	int count = gpiod_line_event_read_multiple(line->line, events, GPIO_READ_MAX);

	for (int i = 0; i < count; i++) {
		edges[i].time = SECONDS(events[i].ts.tv_sec) + events[i].ts.tv_nsec / 1000;
		edges[i].active = events[i].event_type == GPIOD_LINE_EVENT_RISING_EDGE;
	}
	return count;
}
