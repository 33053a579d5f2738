#include <errno.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "tests/board/fake-gpio.h"

struct fake_chip fake_header = { "pinctrl-bcm2711" }, fake_expander = { "mcp23017" };

/* /dev/null stands for the header, and /dev/zero for the expander. */
const char gpio_chip_pattern[] = "/dev/[nz][ue][lr][lo]";

int gpio_queue_depth(const struct pin *pin)
{
	return FAKE_QUEUE;
}

static int fail(int error)
{
	errno = error;
	return -1;
}

static struct fake_chip *chip_at(const char *path)
{
	return strcmp(path, "/dev/null") == 0 ? &fake_header : &fake_expander;
}

int gpio_chip_label(const char *path, char *name, size_t size)
{
	snprintf(name, size, "%s", chip_at(path)->unplugged ? "" : chip_at(path)->label);
	return 0;
}

int gpio_line_holder(const char *path, int line, char *name, size_t size)
{
	const char *holder = chip_at(path)->line[line].holder;

	snprintf(name, size, "%s", holder ? holder : GPIO_CONSUMER);
	return 0;
}

bool gpio_line_is_output(const char *path, int line)
{
	return chip_at(path)->line[line].mode == GPIO_OUTPUT;
}

struct gpio_line *gpio_request(const char *path, const struct pin *pin, enum gpio_mode mode,
			       bool active)
{
	struct gpio_line *line = &chip_at(path)->line[pin->line % FAKE_LINES];

	errno = pin->line >= FAKE_LINES ? EINVAL : EBUSY;
	if (pin->line >= FAKE_LINES || line->holder || line->held || pipe(line->pipe) < 0)
		return NULL;
	line->chip = chip_at(path);
	line->held = true;
	line->mode = mode;
	line->pull = pin->pull;
	line->queued = 0;
	line->requests++;
	if (mode != GPIO_EDGES)
		gpio_set(line, active);
	return line;
}

void gpio_release(struct gpio_line *line)
{
	if (!line)
		return;
	line->held = false;
	close(line->pipe[0]);
	close(line->pipe[1]);
}

int gpio_set(struct gpio_line *line, bool active)
{
	if (line->chip->unplugged)
		return fail(ENODEV);
	line->activations += active && !line->level;
	line->level = active;
	return 0;
}

int gpio_get(struct gpio_line *line)
{
	return line->chip->unplugged ? fail(ENODEV) : line->level;
}

int gpio_fd(struct gpio_line *line)
{
	return line->pipe[0];
}

int gpio_read(struct gpio_line *line, struct gpio_edge edges[GPIO_READ_MAX])
{
	ssize_t size = read(line->pipe[0], edges, GPIO_READ_MAX * sizeof(*edges));
	int count = size < 0 ? -1 : (int)(size / (ssize_t)sizeof(*edges));

	line->queued -= MAX(count, 0);
	return line->chip->unplugged ? fail(ENODEV) : count;
}

void fake_edge(struct gpio_line *line, bool active, usec_t time)
{
	struct gpio_edge edge = { time, active };

	line->level = active;
	if (line->queued < FAKE_QUEUE)
		line->queued += write(line->pipe[1], &edge, sizeof(edge)) > 0;
}
