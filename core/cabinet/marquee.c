#include "core/cabinet/marquee.h"

void reel_add(struct reel *reel, const char *two_characters)
{
	if (reel->count == LENGTH(reel->card))
		return;
	reel->card[reel->count][0] = two_characters[0];
	reel->card[reel->count++][1] = two_characters[1];
}

void reel_add_number(struct reel *reel, int64_t number)
{
	int64_t scale = 1, before = -1;

	while (number / scale >= 100)
		scale *= 100;
	for (; scale; scale /= 100) {
		int64_t pair = number / scale % 100;

		/* Two equal pairs would look like one. */
		if (pair == before)
			reel_add(reel, "  ");
		reel_add(reel, (char[]){ (char)('0' + pair / 10), (char)('0' + pair % 10) });
		before = pair;
	}
}

void reel_add_faults(struct reel *reel, const struct cabinet *cabinet)
{
	FOR_EACH_BIT(fault, cabinet->faults) {
		reel_add(reel, (char[]){ 'E', (char)('1' + fault) });
		if (fault == FAULT_CONFIG && cabinet->bad_line)
			reel_add_number(reel, cabinet->bad_line);
		reel_add(reel, "--");
	}
}

void reel_draw(const struct reel *reel, usec_t since, struct frame *frame)
{
	frame_text(frame, reel->card[frame_beat(frame, since, REEL_CARD) % reel->count]);
}
