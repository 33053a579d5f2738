/* floor-evdev DEVICE CHIP LAMP: the same for an encoder. It reads a key and sets a line. */
#include <err.h>
#include <fcntl.h>
#include <linux/input.h>
#include <sched.h>
#include <unistd.h>

#include "tests/bench/line.h"

int main(int argc, char **argv)
{
	struct input_event events[2];
	int device, lamp;

	if (argc != 4)
		errx(1, "usage: floor-evdev DEVICE CHIP LAMP");
	device = open(argv[1], O_RDONLY);
	lamp = line_take(open(argv[2], O_RDWR), argv[3], GPIO_V2_LINE_FLAG_OUTPUT);
	sched_setscheduler(0, SCHED_FIFO, &(struct sched_param){ .sched_priority = 20 });
	while (read(device, events, sizeof(events)) > 0)
		line_put(lamp, events[0].value);
	return 0;
}
