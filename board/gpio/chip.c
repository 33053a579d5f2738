#include <errno.h>
#include <glob.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "board/gpio/chip.h"
#include "board/gpio/gpio.h"
#include "board/settings/header.h"

#define explain(finder, ...) snprintf((finder)->cause, CAUSE_SIZE, __VA_ARGS__)

/* Gets the name of the chip's parent device, such as 1-0020. Labels alone may not be unique. */
static void parent_device_name(const char *chip, char name[CHIP_NAME_SIZE])
{
	char link[64], path[PATH_MAX];

	snprintf(link, sizeof(link), "/sys/bus/gpio/devices/%s/..", chip);
	snprintf(name, CHIP_NAME_SIZE, "%.31s", realpath(link, path) ? basename(path) : "");
}

static void explain_absence(struct chip_finder *finder, int open_error)
{
	if (open_error)
		explain(finder,
			"cannot open a GPIO chip: %s; simond's user must be in the group that owns "
			"/dev/gpiochip*",
			strerror(open_error));
	else if (finder->name[0])
		explain(finder,
			"there is no GPIO chip '%s'; check its wiring and its dtoverlay line, and "
			"see gpiodetect",
			finder->name);
	else
		explain(finder, "no Raspberry Pi GPIO header found; on another board set [cabinet] "
				"chip, and with no board use --virtual");
}

/*
 * Tries every chip, since chip numbers can change between boots. Skips a chip that will not open.
 */
static void search(struct chip_finder *finder, const glob_t *chips)
{
	const char *wanted = finder->name;
	char first[CHIP_NAME_SIZE] = "";
	int open_error = 0;

	for (size_t i = 0; i < chips->gl_pathc; i++) {
		const char *path = chips->gl_pathv[i], *chip = basename(path);
		char label[CHIP_NAME_SIZE], device[CHIP_NAME_SIZE];
		struct stat status;

		/* A Pi 5 lists its header a second time, under its old number. */
		if (strcmp(wanted, chip) != 0 && lstat(path, &status) == 0 &&
		    S_ISLNK(status.st_mode))
			continue;
		if (gpio_chip_label(path, label, sizeof(label)) < 0) {
			open_error = errno;
			continue;
		}
		parent_device_name(chip, device);
		if (wanted[0] ? strcmp(wanted, label) != 0 && strcmp(wanted, chip) != 0 &&
					strcmp(wanted, device) != 0
			      : !header_has_label(label))
			continue;
		if (finder->path[0]) {
			explain(finder,
				"two GPIO chips are labelled %s; name one by its device, %s or %s",
				label, first, device);
			finder->path[0] = '\0';
			return;
		}
		snprintf(finder->path, sizeof(finder->path), "%s", path);
		strcpy(first, device);
	}
	if (!finder->path[0])
		explain_absence(finder, open_error);
}

const char *chip_find(struct chip_finder *finder, const struct pin *pin)
{
	const char *name = pin->chip[0] ? pin->chip : finder->header;

	if (!finder->cached || strcmp(name, finder->name) != 0) {
		glob_t chips = { 0 };

		finder->cached = true;
		finder->path[0] = '\0';
		snprintf(finder->name, sizeof(finder->name), "%s", name);
		glob(gpio_chip_pattern, 0, NULL, &chips);
		search(finder, &chips);
		globfree(&chips);
	}
	return finder->path[0] ? finder->path : NULL;
}
