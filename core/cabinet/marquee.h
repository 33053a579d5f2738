/* More than two digits can hold, shown two characters at a time, round and round. */
#pragma once

#include "core/event.h"
#include "core/frame.h"

#define MARQUEE_STEP SECONDS(1)

/* Zero it first. Steps beyond its room are left out. */
struct marquee {
	int count;
	char step[40][2];
};

struct fault_codes {
	uint32_t raised; /* of enum fault */
	int bad_line;	 /* of the config, or 0 */
};

void marquee_add(struct marquee *marquee, const char *two_characters);
/* In pairs of digits: 1234 is 12, then 34. */
void marquee_add_number(struct marquee *marquee, int64_t number);
/* Each code, followed by two dashes. */
void marquee_add_faults(struct marquee *marquee, const struct fault_codes *codes);
/* The marquee must not be empty. */
void marquee_draw(const struct marquee *marquee, usec_t since, struct frame *frame);
