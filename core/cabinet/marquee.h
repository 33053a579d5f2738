/* Shows a long message on a few digits: one label or number at a time, in a loop. */
#pragma once

#include "core/event.h"
#include "core/frame.h"

#define MARQUEE_STEP SECONDS(1)

/* Set `width` to that of the frame, and zero the rest. Steps that do not fit are dropped. */
struct marquee {
	int width;
	int count;
	struct marquee_step {
		char text[MAX_DIGITS + 1];
		bool is_number;
	} step[48];
};

struct fault_codes {
	uint32_t raised; /* a bit for each enum fault */
	int bad_line;	 /* the line of the config's error, or 0 */
};

void marquee_add(struct marquee *marquee, const char *two_characters);
/* Adds a number. One that fits stays for two steps; on two digits, 1234 is 12, then 34. */
void marquee_add_held(struct marquee *marquee, int64_t number);
void marquee_add_labelled(struct marquee *marquee, const char *label, int64_t number);
/* Adds each raised fault code, followed by two dashes. */
void marquee_add_faults(struct marquee *marquee, const struct fault_codes *codes);
/* Draws the current step of a marquee that began at `since`. The marquee must not be empty. */
void marquee_draw(const struct marquee *marquee, usec_t since, struct frame *frame);
