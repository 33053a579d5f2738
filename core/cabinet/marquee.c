#include <string.h>

#include "core/cabinet/marquee.h"

static void add_step(struct marquee *marquee, const char *text, int length, bool is_number)
{
	if (marquee->count == LENGTH(marquee->step))
		return;
	marquee->step[marquee->count].is_number = is_number;
	memcpy(marquee->step[marquee->count++].text, text, (size_t)length);
}

void marquee_add(struct marquee *marquee, const char *two_characters)
{
	add_step(marquee, two_characters, 2, false);
}

/* Adds a number. One that is too long takes several steps: on two digits, 1234 is 12, then 34. */
static void marquee_add_number(struct marquee *marquee, int64_t number)
{
	char text[24] = "0", *digits = text + 1;
	int length = frame_format_number(digits, number), width = marquee->width;
	/* The first step takes the digits that are left over. A single one gets a zero before it.
	 */
	int first = (length - 1) % width + 1;

	add_step(marquee, first == 1 ? text : digits, MAX(first, 2), length <= width);
	for (int place = first; place < length; place += width) {
		/* Put a blank between two equal steps, or they would look like one. */
		if (strncmp(marquee->step[marquee->count - 1].text, digits + place,
			    (size_t)width) == 0)
			marquee_add(marquee, "  ");
		add_step(marquee, digits + place, width, false);
	}
}

void marquee_add_held(struct marquee *marquee, int64_t number)
{
	marquee_add_number(marquee, number);
	if (marquee->step[marquee->count - 1].is_number)
		marquee_add_number(marquee, number);
	else
		marquee_add(marquee, "--");
}

void marquee_add_labelled(struct marquee *marquee, const char *label, int64_t number)
{
	marquee_add(marquee, label);
	marquee_add_number(marquee, number);
}

void marquee_add_faults(struct marquee *marquee, const struct fault_codes *codes)
{
	FOR_EACH_BIT(fault, codes->raised) {
		marquee_add(marquee, (char[]){ 'E', (char)('1' + fault) });
		if (fault == FAULT_CONFIG && codes->bad_line)
			marquee_add_number(marquee, codes->bad_line);
		marquee_add(marquee, "--");
	}
}

void marquee_draw(const struct marquee *marquee, usec_t since, struct frame *frame)
{
	const struct marquee_step *step = marquee->step, *end = step + marquee->count;
	bool changes = false;

	/* A marquee that never changes sets no timer. */
	for (const struct marquee_step *other = step; other < end; other++)
		changes |= strcmp(other->text, step->text) != 0;
	if (changes)
		step += frame_beat(frame, since, MARQUEE_STEP) % marquee->count;
	strcpy(frame->digits, step->text);
	frame->is_number = step->is_number;
}
