/* What the cabinet shows while nobody plays: the self-test, attract, and the digits in idle. */
#pragma once

#include "core/cabinet/marquee.h"
#include "core/cabinet/modes.h"
#include "core/cabinet/sign.h"

struct idle {
	struct sign sign;
	usec_t price_until, credits_until;
	usec_t marquee_since;
};

/* The values that the digits can show in idle. */
struct idle_figures {
	const struct fault_codes *codes;
	int price;
	int64_t credits, tickets_owed;
	int best, best_today;
	int score, beat; /* of the last game; negative if not to be shown */
	int tickets;	 /* that it earned */
};

void idle_show_sign(struct idle *idle, const char *two_characters, usec_t now);
void idle_show_price(struct idle *idle, usec_t now);
void idle_coin(struct idle *idle, usec_t now);
/* Starts the marquee from its beginning. */
void idle_restart(struct idle *idle, usec_t now);

void idle_draw_digits(const struct idle *idle, const struct modes *modes,
		      const struct idle_figures *figures, struct frame *frame);
void idle_draw_selftest(const struct modes *modes, const struct rules *rules, struct frame *frame);
void idle_draw_attract(const struct modes *modes, const struct rules *rules, struct frame *frame);
