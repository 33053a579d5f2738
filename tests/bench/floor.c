/* floor CHIP BUTTON LAMP: the least that a program can do. It reads an edge and sets a line. */
#include <err.h>
#include <fcntl.h>
#include <linux/gpio.h>
#include <sched.h>
#include <stdlib.h>
#include <sys/ioctl.h>
#include <unistd.h>

static int request(int chip, const char *line, __u64 flags)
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

int main(int argc, char **argv)
{
	struct gpio_v2_line_event event;
	int chip, button, lamp;

	if (argc != 4)
		errx(1, "usage: floor CHIP BUTTON LAMP");
	chip = open(argv[1], O_RDWR);
	button = request(chip, argv[2],
			 GPIO_V2_LINE_FLAG_INPUT | GPIO_V2_LINE_FLAG_ACTIVE_LOW |
				 GPIO_V2_LINE_FLAG_BIAS_PULL_UP | GPIO_V2_LINE_FLAG_EDGE_RISING |
				 GPIO_V2_LINE_FLAG_EDGE_FALLING);
	lamp = request(chip, argv[3], GPIO_V2_LINE_FLAG_OUTPUT);
	sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ .sched_priority = 20 });
	while (read(button, &event, sizeof(event)) == sizeof(event))
		ioctl(lamp, GPIO_V2_LINE_SET_VALUES_IOCTL,
		      &(struct gpio_v2_line_values){ event.id == GPIO_V2_LINE_EVENT_RISING_EDGE,
						     1 });
	return 0;
}
