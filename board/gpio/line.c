#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>

#include "board/gpio/line.h"

/* When several lines fail for one cause, name this many and only count the rest. */
#define MAX_NAMED 3

#define explain(line, ...) snprintf((line)->cause, sizeof((line)->cause), __VA_ARGS__)

static void explain_refusal(struct line *line, const char *chip, enum gpio_mode mode, int error)
{
	char holder[CHIP_NAME_SIZE] = "another program";

	if (error == EBUSY) {
		gpio_line_holder(chip, line->pin->line, holder, sizeof(holder));
		explain(line, "held by '%s'; stop that program or driver, or choose another pin",
			holder);
	} else if (mode == GPIO_EDGES && (error == ENODEV || error == ENXIO)) {
		explain(line, "unable to report presses: the chip has no interrupt line; wire INTA "
			      "to a header pin and name it in the overlay");
	} else if (error == EINVAL) {
		explain(line, "refused by the chip: it has no such line, or I2C, SPI, I2S or the "
			      "serial console is using the pin; see gpioinfo and config.txt");
	} else {
		explain(line, "unavailable: %s; check the chip's wiring", strerror(error));
	}
}

bool line_request(struct line *line, struct chip_finder *finder, enum gpio_mode mode, bool active)
{
	const char *chip = chip_find(finder, line->pin);

	line->handle = chip ? gpio_request(chip, line->pin, mode, active) : NULL;
	if (!chip)
		explain(line, "unavailable: %s", finder->cause);
	else if (!line->handle)
		explain_refusal(line, chip, mode, errno);
	else if (mode == GPIO_EDGES)
		fcntl(gpio_fd(line->handle), F_SETFL, O_NONBLOCK);
	return line->handle;
}

void line_release(struct line *line)
{
	gpio_release(line->handle);
	line->handle = NULL;
}

void line_fail(struct line *line, const char *cause)
{
	explain(line, "%s", cause);
	line_release(line);
}

void line_fail_errno(struct line *line)
{
	explain(line, "lost: %s; check the chip's wiring and power", strerror(errno));
	line_release(line);
}

static int fail_on_error(struct line *line, int result)
{
	if (result < 0)
		line_fail_errno(line);
	return result;
}

int line_set(struct line *line, bool active)
{
	return line->handle ? fail_on_error(line, gpio_set(line->handle, active)) : -1;
}

int line_get(struct line *line)
{
	return line->handle ? fail_on_error(line, gpio_get(line->handle)) : -1;
}

static bool missing_for(const struct line *line, const char *cause)
{
	return line->pin && !line->handle && strcmp(line->cause, cause) == 0;
}

/* Writes one sentence for `first` and all later lines that are missing for the same cause. */
static void explain_group(const struct line *first, const struct line *end, FILE *out)
{
	int count = 0;

	for (const struct line *line = first; line < end; line++) {
		const struct pin *pin = line->pin;

		if (missing_for(line, first->cause) && count++ < MAX_NAMED)
			fprintf(out, "%s%s (%s)", line == first ? "" : ", ", pin->role,
				pin_name(pin, (char[PIN_NAME_SIZE]){ 0 }));
	}
	if (count > MAX_NAMED)
		fprintf(out, " and %d more", count - MAX_NAMED);
	fprintf(out, " %s %s", count > 1 ? "are" : "is", first->cause);
}

bool lines_explain(const struct line *lines, int count, char *text, size_t size)
{
	FILE *out = NULL;
	bool any = false;

	for (const struct line *line = lines; line < lines + count; line++) {
		const struct line *first = lines;

		if (!missing_for(line, line->cause))
			continue;
		while (!missing_for(first, line->cause))
			first++;
		if (!any)
			out = fmemopen(memset(text, 0, size), size - 1, "w");
		if (out && first == line) {
			fputs(any ? ". " : "", out);
			explain_group(line, lines + count, out);
		}
		any = true;
	}
	if (out)
		fclose(out);
	return any;
}
