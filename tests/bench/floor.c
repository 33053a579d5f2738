/* floor CHIP BUTTON LAMP: the least that a program can do. It reads an edge and sets a line. */
#include <err.h>
#include <fcntl.h>
#include <sched.h>
#include <unistd.h>

#include "tests/bench/line.h"

int main(int argc, char **argv)
{
	struct gpio_v2_line_event event;
	int chip, button, lamp;

	if (argc != 4)
		errx(1, "usage: floor CHIP BUTTON LAMP");
	chip = open(argv[1], O_RDWR);
	button = line_take(chip, argv[2],
			   GPIO_V2_LINE_FLAG_INPUT | GPIO_V2_LINE_FLAG_ACTIVE_LOW |
				   GPIO_V2_LINE_FLAG_BIAS_PULL_UP | GPIO_V2_LINE_FLAG_EDGE_RISING |
				   GPIO_V2_LINE_FLAG_EDGE_FALLING);
	lamp = line_take(chip, argv[3], GPIO_V2_LINE_FLAG_OUTPUT);
	sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ .sched_priority = 20 });
	while (read(button, &event, sizeof(event)) == sizeof(event))
		line_put(lamp, event.id == GPIO_V2_LINE_EVENT_RISING_EDGE);
	return 0;
}
