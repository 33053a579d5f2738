/* More than two digits can hold, shown two characters at a time, round and round. */
#pragma once

#include "core/cabinet.h"

#define REEL_CARD SECONDS(1)

/* Zero it first. Cards beyond its room are left out. */
struct reel {
	int count;
	char card[40][2];
};

void reel_add(struct reel *reel, const char *two_characters);
/* In pairs of digits: 1234 is 12, then 34. */
void reel_add_number(struct reel *reel, int64_t number);
/* Each code, followed by two dashes. */
void reel_add_faults(struct reel *reel, const struct cabinet *cabinet);
/* The reel must not be empty. */
void reel_draw(const struct reel *reel, usec_t since, struct frame *frame);
