/* libgpiod 2, as in Debian 13. */
#include <errno.h>
#include <gpiod.h>
#include <stdio.h>
#include <stdlib.h>

#include "board/gpio/gpio.h"

struct gpio_line {
	struct gpiod_line_request *request;
	struct gpiod_edge_event_buffer *events;
	unsigned offset;
};

const char gpio_chip_pattern[] = "/dev/gpiochip*";

/* 1024 is the kernel's maximum, and 16 is its default. */
int gpio_queue_depth(const struct pin *pin)
{
	return pin->counts_pulses ? 1024 : 16;
}

int gpio_chip_label(const char *path, char *name, size_t size)
{
	struct gpiod_chip *chip = gpiod_chip_open(path);
	struct gpiod_chip_info *info = chip ? gpiod_chip_get_info(chip) : NULL;
	int result = info ? 0 : -1;

	if (info)
		snprintf(name, size, "%s", gpiod_chip_info_get_label(info));
	gpiod_chip_info_free(info);
	gpiod_chip_close(chip);
	return result;
}

int gpio_line_holder(const char *path, int line, char *name, size_t size)
{
	struct gpiod_chip *chip = gpiod_chip_open(path);
	struct gpiod_line_info *info = chip ? gpiod_chip_get_line_info(chip, (unsigned)line) : NULL;
	const char *holder = info ? gpiod_line_info_get_consumer(info) : NULL;
	int result = holder ? 0 : -1;

	if (holder)
		snprintf(name, size, "%s", holder);
	gpiod_line_info_free(info);
	gpiod_chip_close(chip);
	return result;
}

bool gpio_line_is_output(const char *path, int line)
{
	struct gpiod_chip *chip = gpiod_chip_open(path);
	struct gpiod_line_info *info = chip ? gpiod_chip_get_line_info(chip, (unsigned)line) : NULL;
	bool output = info && gpiod_line_info_get_direction(info) == GPIOD_LINE_DIRECTION_OUTPUT;

	gpiod_line_info_free(info);
	gpiod_chip_close(chip);
	return output;
}

static void fill_settings(struct gpiod_line_settings *settings, const struct pin *pin,
			  enum gpio_mode mode, bool active)
{
	gpiod_line_settings_set_active_low(settings, pin->active_low);
	if (mode == GPIO_EDGES) {
		gpiod_line_settings_set_direction(settings, GPIOD_LINE_DIRECTION_INPUT);
		gpiod_line_settings_set_edge_detection(settings, GPIOD_LINE_EDGE_BOTH);
		gpiod_line_settings_set_bias(settings, GPIOD_LINE_BIAS_DISABLED);
	} else if (mode == GPIO_INPUT) {
		gpiod_line_settings_set_direction(settings, GPIOD_LINE_DIRECTION_INPUT);
	} else {
		gpiod_line_settings_set_direction(settings, GPIOD_LINE_DIRECTION_OUTPUT);
		gpiod_line_settings_set_output_value(settings, (enum gpiod_line_value)active);
	}
	if (mode == GPIO_OPEN_DRAIN)
		gpiod_line_settings_set_drive(settings, GPIOD_LINE_DRIVE_OPEN_DRAIN);
	if (pin->pull == PULL_UP)
		gpiod_line_settings_set_bias(settings, GPIOD_LINE_BIAS_PULL_UP);
	else if (pin->pull == PULL_DOWN)
		gpiod_line_settings_set_bias(settings, GPIOD_LINE_BIAS_PULL_DOWN);
}

static struct gpiod_line_request *request(struct gpiod_chip *chip, const struct pin *pin,
					  enum gpio_mode mode, bool active)
{
	struct gpiod_line_settings *settings = gpiod_line_settings_new();
	struct gpiod_line_config *lines = gpiod_line_config_new();
	struct gpiod_request_config *config = gpiod_request_config_new();
	struct gpiod_line_request *granted = NULL;
	unsigned offset = (unsigned)pin->line;

	if (settings && lines && config) {
		fill_settings(settings, pin, mode, active);
		gpiod_request_config_set_consumer(config, GPIO_CONSUMER);
		gpiod_request_config_set_event_buffer_size(config, (size_t)gpio_queue_depth(pin));
		if (gpiod_line_config_add_line_settings(lines, &offset, 1, settings) == 0)
			granted = gpiod_chip_request_lines(chip, config, lines);
	}
	gpiod_request_config_free(config);
	gpiod_line_config_free(lines);
	gpiod_line_settings_free(settings);
	return granted;
}

struct gpio_line *gpio_request(const char *path, const struct pin *pin, enum gpio_mode mode,
			       bool active)
{
	struct gpio_line *self = calloc(1, sizeof(*self));
	struct gpiod_chip *chip;

	if (!self)
		return NULL;
	self->offset = (unsigned)pin->line;
	self->events = gpiod_edge_event_buffer_new(GPIO_READ_MAX);
	chip = self->events ? gpiod_chip_open(path) : NULL;
	if (chip)
		self->request = request(chip, pin, mode, active);
	gpiod_chip_close(chip);
	if (self->request)
		return self;
	gpio_release(self);
	return NULL;
}

void gpio_release(struct gpio_line *line)
{
	int error = errno;

	if (line) {
		gpiod_line_request_release(line->request);
		gpiod_edge_event_buffer_free(line->events);
	}
	free(line);
	errno = error;
}

int gpio_set(struct gpio_line *line, bool active)
{
	return gpiod_line_request_set_value(line->request, line->offset,
					    (enum gpiod_line_value)active);
}

int gpio_get(struct gpio_line *line)
{
	return gpiod_line_request_get_value(line->request, line->offset);
}

int gpio_fd(struct gpio_line *line)
{
	return gpiod_line_request_get_fd(line->request);
}

int gpio_read(struct gpio_line *line, struct gpio_edge edges[GPIO_READ_MAX])
{
	int count = gpiod_line_request_read_edge_events(line->request, line->events, GPIO_READ_MAX);

	for (int i = 0; i < count; i++) {
		struct gpiod_edge_event *event =
			gpiod_edge_event_buffer_get_event(line->events, (unsigned)i);

		edges[i].time = (usec_t)(gpiod_edge_event_get_timestamp_ns(event) / 1000);
		edges[i].active =
			gpiod_edge_event_get_event_type(event) == GPIOD_EDGE_EVENT_RISING_EDGE;
	}
	return count;
}
