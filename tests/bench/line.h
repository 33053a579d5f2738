/* A GPIO line through the kernel's own interface, for the floors. */
#pragma once

#include <err.h>
#include <linux/gpio.h>
#include <stdlib.h>
#include <sys/ioctl.h>

static inline int line_take(int chip, const char *line, __u64 flags)
{
	struct gpio_v2_line_request wanted = {
		.offsets = { (__u32)strtoul(line, NULL, 10) },
		.consumer = "floor",
		.config.flags = flags,
		.num_lines = 1,
	};

	if (ioctl(chip, GPIO_V2_GET_LINE_IOCTL, &wanted) < 0)
		err(1, "line %s", line);
	return wanted.fd;
}

static inline void line_put(int line, int high)
{
	ioctl(line, GPIO_V2_LINE_SET_VALUES_IOCTL, &(struct gpio_v2_line_values){ high != 0, 1 });
}
