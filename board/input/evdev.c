#include <ctype.h>
#include <fcntl.h>
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board/input/evdev.h"

char *evdev_squeeze_spaces(char to[INPUT_NAME_SIZE], const char *from)
{
	char *end = to;

	for (; *from && end < to + INPUT_NAME_SIZE - 1; from++) {
		if (*from != ' ' || (end > to && from[1] && from[1] != ' '))
			*end++ = *from;
	}
	*end = '\0';
	return to;
}

static bool is_at(const struct libevdev *evdev, const char *path)
{
	struct stat own, other;

	return fstat(libevdev_get_fd(evdev), &own) == 0 && stat(path, &other) == 0 &&
	       S_ISCHR(other.st_mode) && own.st_rdev == other.st_rdev;
}

/* Names a node by its path. Only the USB port tells two identical devices apart. */
static void name_by_path(struct evdev_node *node)
{
	glob_t paths = { 0 };

	glob("/dev/input/{event*,by-path/*}", GLOB_BRACE, NULL, &paths);
	for (size_t i = 0; i < paths.gl_pathc; i++) {
		if (is_at(node->evdev, paths.gl_pathv[i]))
			snprintf(node->spelling, INPUT_NAME_SIZE, "%s", paths.gl_pathv[i]);
	}
	globfree(&paths);
}

static int compare_ports(const void *a, const void *b)
{
	const struct libevdev *first = ((const struct evdev_node *)a)->evdev;
	const struct libevdev *second = ((const struct evdev_node *)b)->evdev;
	const char *ports[] = { libevdev_get_phys(first), libevdev_get_phys(second) };
	int order = strverscmp(ports[0] ? ports[0] : "", ports[1] ? ports[1] : "");

	return order ? order : libevdev_get_fd(first) - libevdev_get_fd(second);
}

int evdev_open_all(struct evdev_node nodes[MAX_NODES])
{
	glob_t paths = { 0 };
	int count = 0;

	glob("/dev/input/event*", 0, NULL, &paths);
	for (size_t i = 0; i < paths.gl_pathc && count < MAX_NODES; i++) {
		int fd = open(paths.gl_pathv[i], O_RDONLY | O_NONBLOCK | O_CLOEXEC);
		struct libevdev *evdev;

		if (fd >= 0 && libevdev_new_from_fd(fd, &evdev) == 0)
			nodes[count++].evdev = evdev;
		else if (fd >= 0)
			close(fd);
	}
	globfree(&paths);
	qsort(nodes, (size_t)count, sizeof(*nodes), compare_ports);
	for (int i = 0; i < count; i++) {
		const char *name = libevdev_get_name(nodes[i].evdev);

		evdev_squeeze_spaces(nodes[i].spelling, name);
		for (int other = 0; other < count; other++) {
			if (other != i && strcmp(name, libevdev_get_name(nodes[other].evdev)) == 0)
				name_by_path(&nodes[i]);
		}
	}
	return count;
}

void evdev_close(struct libevdev *evdev)
{
	if (evdev)
		close(libevdev_get_fd(evdev));
	libevdev_free(evdev);
}

bool evdev_closed(const struct libevdev *evdev, const struct pin *pin, bool was_closed)
{
	unsigned code = (unsigned)pin->line;
	int64_t min, max, from_middle;

	if (!pin->direction)
		return libevdev_get_event_value(evdev, EV_KEY, code) != 0;
	min = libevdev_get_abs_minimum(evdev, code);
	max = libevdev_get_abs_maximum(evdev, code);
	from_middle = 2 * (int64_t)libevdev_get_event_value(evdev, EV_ABS, code) - min - max;
	/* A stick closes beyond 50% of its travel from the middle, and opens again at 40%. */
	return 10 * pin->direction * from_middle > (was_closed ? 4 : 5) * (max - min);
}

/*
 * Copies a name without its spaces and punctuation. That includes the dashes, spaces and trademark
 * signs of text that is pasted from a web page: U+0080 to U+00BF, and U+2000 to U+2FFF.
 */
static char *strip_punctuation(char to[INPUT_NAME_SIZE], const char *from)
{
	char *end = to;
	bool keep = true;

	for (; *from && end < to + INPUT_NAME_SIZE - 1; from++) {
		unsigned char byte = (unsigned char)*from;

		/* A UTF-8 continuation byte is kept if its first byte was. */
		if (byte < 0x80)
			keep = isalnum(byte);
		else if (byte >= 0xc0)
			keep = byte != 0xc2 && byte != 0xe2;
		if (keep)
			*end++ = *from;
	}
	*end = '\0';
	return to;
}

bool evdev_matches(const struct libevdev *evdev, const char *wanted)
{
	char name[INPUT_NAME_SIZE], part[INPUT_NAME_SIZE];

	if (*wanted == '/')
		return is_at(evdev, wanted);
	if (*wanted)
		return *strip_punctuation(part, wanted) &&
		       strcasestr(strip_punctuation(name, libevdev_get_name(evdev)), part);
	return (libevdev_has_event_code(evdev, EV_KEY, BTN_JOYSTICK) ||
		libevdev_has_event_code(evdev, EV_KEY, BTN_GAMEPAD)) &&
	       !libevdev_has_event_code(evdev, EV_KEY, KEY_A);
}
