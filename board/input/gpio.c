#include <errno.h>

#include "board/input/gpio.h"
#include "common/clock.h"

static void emit_level(struct gpio_button *button, enum edge_kind kind, bool closed, usec_t time)
{
	button->closed = closed;
	edge_emit(button->sink, &(struct edge){ time, (uint8_t)button->number, kind, closed }, 1);
}

void gpio_button_close(struct gpio_button *button)
{
	line_release(button->line);
	if (button->level_sent)
		emit_level(button, EDGE_FIRST, false, clock_now());
	button->level_sent = false;
}

static void read_level(struct gpio_button *button, enum edge_kind kind)
{
	usec_t before = clock_now();
	int level = line_get(button->line);

	if (level < 0) {
		gpio_button_close(button);
		return;
	}
	emit_level(button, button->level_sent ? kind : EDGE_FIRST, level, before);
	button->level_sent = true;
}

/* Reads one batch of edges and sends them to the sink. Returns their count. */
static int read_edges(struct gpio_button *button)
{
	struct gpio_edge raw[GPIO_READ_MAX];
	struct edge edges[GPIO_READ_MAX];
	int count = button->line->handle ? gpio_read(button->line->handle, raw) : 0;

	if (count < 0 && errno != EAGAIN) {
		line_fail_errno(button->line);
		gpio_button_close(button);
	}
	if (count <= 0)
		return 0;
	for (int i = 0; i < count; i++)
		edges[i] = (struct edge){ raw[i].time, (uint8_t)button->number, EDGE_CHANGE,
					  raw[i].active };
	button->closed = raw[count - 1].active;
	edge_emit(button->sink, edges, count);
	return count;
}

static void drain(struct gpio_button *button)
{
	int total = 0, count, depth = gpio_queue_depth(button->line->pin);

	do {
		count = read_edges(button);
		total += count;
	} while (count == GPIO_READ_MAX && total < depth);
	/* The kernel's queue was full, so it may have dropped edges. */
	if (total >= depth)
		read_level(button, EDGE_OVERFLOW);
}

static void on_ready(void *context)
{
	struct gpio_button *button = context;

	drain(button);
	if (!button->line->handle)
		button->device->due = 0;
}

void gpio_button_check(struct gpio_button *button, struct chip_finder *finder)
{
	struct line *line = button->line;

	if (line->handle) {
		drain(button);
	} else if (line_request(line, finder, GPIO_EDGES, false)) {
		button->watch = (struct watch){ on_ready, button };
		if (poller_add(button->device->poller, gpio_fd(line->handle), &button->watch) < 0)
			line_fail_errno(line);
	}
	read_level(button, EDGE_REREAD);
}
