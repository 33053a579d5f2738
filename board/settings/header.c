#include <string.h>

#include "board/settings/header.h"

/* clang-format off */
static const int positions[HEADER_GPIOS] = {
	27, 28,  3,  5,  7, 29, 31, 26, 24, 21, 19, 23, 32, 33,
	 8, 10, 36, 11, 12, 35, 38, 40, 15, 16, 18, 22, 37, 13,
};
/* clang-format on */

int header_position(int gpio)
{
	return positions[gpio];
}

int header_gpio(int position)
{
	for (int gpio = 0; gpio < HEADER_GPIOS; gpio++) {
		if (positions[gpio] == position)
			return gpio;
	}
	return -1;
}

const char *header_power(int position)
{
	if (position == 1 || position == 17)
		return "3.3 V";
	if (position == 2 || position == 4)
		return "5 V";
	return header_gpio(position) < 0 ? "ground" : NULL;
}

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
