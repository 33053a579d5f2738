#include <errno.h>
#include <fcntl.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "board/gpio/request.h"

#define PIN_TEXT_SIZE (CHIP_NAME_SIZE + 48)

bool header_has_label(const char *label)
{
	/* Pi 0 to 3, Pi 4, Pi 5 */
	static const char *const labels[] = { "pinctrl-bcm2835", "pinctrl-bcm2711", "pinctrl-rp1" };

	for (int i = 0; i < LENGTH(labels); i++) {
		if (strcmp(label, labels[i]) == 0)
			return true;
	}
	return false;
}

static const char *pin_text(const struct pin *pin, char text[PIN_TEXT_SIZE])
{
	snprintf(text, PIN_TEXT_SIZE, "%s (%s%s%d)", pin->role, pin->chip,
		 pin->chip[0] ? ":" : "GPIO", pin->line);
	return text;
}

/* The device that provides a chip, such as 1-0020. It tells apart chips of one label. */
static void provider(const char *chip, char name[CHIP_NAME_SIZE])
{
	char link[64], path[PATH_MAX];

	snprintf(link, sizeof(link), "/sys/bus/gpio/devices/%s/..", chip);
	snprintf(name, CHIP_NAME_SIZE, "%.31s", realpath(link, path) ? basename(path) : "");
}

/* Chips are numbered as they appear, so each is looked at. One that will not open is passed. */
static int find_chip(struct claimer *claimer, const char *wanted, const glob_t *chips)
{
	char first[CHIP_NAME_SIZE] = "";
	int refusal = 0;

	for (size_t i = 0; i < chips->gl_pathc; i++) {
		const char *path = chips->gl_pathv[i], *chip = basename(path);
		char label[CHIP_NAME_SIZE], device[CHIP_NAME_SIZE];
		struct stat status;

		/* A Pi 5 lists its header a second time, under its old number. */
		if (strcmp(wanted, chip) != 0 && lstat(path, &status) == 0 &&
		    S_ISLNK(status.st_mode))
			continue;
		if (gpio_chip_label(path, label, sizeof(label)) < 0) {
			refusal = errno;
			continue;
		}
		provider(chip, device);
		if (wanted[0] ? strcmp(wanted, label) != 0 && strcmp(wanted, chip) != 0 &&
					strcmp(wanted, device) != 0
			      : !header_has_label(label))
			continue;
		if (claimer->path[0])
			return device_fail(
				claimer->device,
				"two GPIO chips are labelled %s; name one by its device, %s or %s",
				label, first, device);
		snprintf(claimer->path, sizeof(claimer->path), "%s", path);
		strcpy(first, device);
	}
	if (claimer->path[0])
		return 0;
	if (refusal)
		return device_fail(claimer->device,
				   "cannot open a GPIO chip: %s; simond's user must be in the "
				   "group that owns /dev/gpiochip*",
				   strerror(refusal));
	if (wanted[0])
		return device_fail(claimer->device,
				   "there is no GPIO chip '%s'; check its wiring and its dtoverlay "
				   "line, and see gpiodetect",
				   wanted);
	return device_fail(claimer->device, "no Raspberry Pi GPIO header found; on another board "
					    "set [cabinet] chip, and with no board use --virtual");
}

static int look_up(struct claimer *claimer, const char *name)
{
	glob_t chips = { 0 };
	int result;

	if (claimer->path[0] && strcmp(name, claimer->name) == 0)
		return 0;
	claimer->path[0] = '\0';
	snprintf(claimer->name, sizeof(claimer->name), "%s", name);
	glob("/dev/gpiochip*", 0, NULL, &chips);
	result = find_chip(claimer, name, &chips);
	globfree(&chips);
	if (result < 0)
		claimer->path[0] = '\0';
	return result;
}

static void explain(struct claimer *claimer, const struct pin *pin, enum gpio_mode mode, int error)
{
	char text[PIN_TEXT_SIZE], holder[CHIP_NAME_SIZE] = "another program";

	pin_text(pin, text);
	if (error == EBUSY) {
		gpio_line_holder(claimer->path, pin->line, holder, sizeof(holder));
		device_describe(claimer->device,
				"%s is held by '%s'; stop that, or choose another pin", text,
				holder);
	} else if (mode == GPIO_EDGES && (error == ENODEV || error == ENXIO)) {
		device_describe(claimer->device,
				"%s cannot report presses: its chip has no interrupt line; wire "
				"INTA to a header pin and name it in the overlay",
				text);
	} else if (error == EINVAL) {
		device_describe(claimer->device,
				"%s is not a line that its chip can offer; see gpioinfo", text);
	} else {
		device_describe(claimer->device, "cannot claim %s: %s; check the chip's wiring",
				text, strerror(error));
	}
}

struct gpio_line *line_request(struct claimer *claimer, const struct pin *pin, enum gpio_mode mode,
			       bool active)
{
	struct gpio_line *line;

	if (look_up(claimer, pin->chip[0] ? pin->chip : claimer->header) < 0)
		return NULL;
	line = gpio_request(claimer->path, pin, mode, active);
	if (!line)
		explain(claimer, pin, mode, errno);
	else if (mode == GPIO_EDGES)
		fcntl(gpio_fd(line), F_SETFL, O_NONBLOCK);
	return line;
}

int line_lost(struct device *device, const struct pin *pin)
{
	const char *cause = strerror(errno);
	char text[PIN_TEXT_SIZE];

	return device_fail(device, "lost %s: %s; check the chip's wiring and power",
			   pin_text(pin, text), cause);
}
