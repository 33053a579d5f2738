#include <linux/input-event-codes.h>
#include <string.h>

#include "board/settings/key-names.h"

/* The rows hold no pointers, so the table takes no memory until it is read. */
static const struct row {
	char name[40];
	uint16_t code;
	bool is_alias;
} rows[] = {
#include "board/key-names.inc"
};

static bool names_an_axis(const struct row *row)
{
	return strncmp(row->name, "ABS_", strlen("ABS_")) == 0;
}

const char *key_name(bool is_axis, int code)
{
	/* The name of a range, such as BTN_JOYSTICK, comes before that of its first key. */
	for (int i = LENGTH(rows) - 1; i >= 0; i--) {
		if (rows[i].code == code && !rows[i].is_alias && names_an_axis(&rows[i]) == is_axis)
			return rows[i].name;
	}
	return NULL;
}

int key_code(bool is_axis, const char *name)
{
	for (int i = 0; i < LENGTH(rows); i++) {
		if (strcmp(rows[i].name, name) == 0 && names_an_axis(&rows[i]) == is_axis)
			return rows[i].code;
	}
	return -1;
}

int key_highest_code(bool is_axis)
{
	return is_axis ? ABS_MAX : KEY_MAX;
}
