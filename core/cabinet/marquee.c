#include <string.h>

#include "core/cabinet/marquee.h"

void marquee_add(struct marquee *marquee, const char *two_characters)
{
	if (marquee->count < LENGTH(marquee->step))
		marquee->step[marquee->count++] =
			(struct marquee_step){ { two_characters[0], two_characters[1] } };
}

void marquee_add_number(struct marquee *marquee, int64_t number)
{
	int64_t scale = 1, before = -1;

	while (number / scale >= 100)
		scale *= 100;
	for (; scale; scale /= 100) {
		int64_t pair = number / scale % 100;

		/* Put a blank between two equal pairs, or they would look like one pair. */
		if (pair == before)
			marquee_add(marquee, "  ");
		marquee_add(marquee, (char[]){ (char)('0' + pair / 10), (char)('0' + pair % 10) });
		before = pair;
	}
	marquee->step[marquee->count - 1].is_number = number < 100;
}

void marquee_add_held(struct marquee *marquee, int64_t number)
{
	marquee_add_number(marquee, number);
	if (number < 100)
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
		changes |= memcmp(other->text, step->text, sizeof(step->text)) != 0;
	if (changes)
		step += frame_beat(frame, since, MARQUEE_STEP) % marquee->count;
	frame_text(frame, step->text);
	frame->is_number = step->is_number;
}
