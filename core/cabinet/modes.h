/* The cabinet's mode. It is separate from the game's phase. */
#pragma once

#include "core/notice.h"
#include "core/status.h"

struct modes {
	enum mode mode;
	bool loading, asleep, disabled; /* kept during service mode, which returns to them */
	usec_t since;
	usec_t used_at; /* attract begins a while after this */
};

void modes_init(struct modes *modes, usec_t now);
/* Starts the self-test, unless the cabinet is asleep, disabled or in service mode. */
void modes_end_loading(struct modes *modes, usec_t now, struct notices *notices);
bool modes_allow_play(const struct modes *modes);
/* Notes that someone is at the cabinet. This ends the self-test or attract, and delays attract. */
void modes_use(struct modes *modes, usec_t now, struct notices *notices);
void modes_sleep(struct modes *modes, bool asleep, usec_t now, struct notices *notices);
void modes_disable(struct modes *modes, bool disabled, usec_t now, struct notices *notices);
void modes_service(struct modes *modes, bool on, usec_t now, struct notices *notices);

/* Returns how long the self-test lights each pad. */
usec_t modes_selftest_step(const struct rules *rules);
usec_t modes_deadline(const struct modes *modes, const struct rules *rules, enum phase phase);
void modes_expire(struct modes *modes, const struct rules *rules, enum phase phase, usec_t now,
		  struct notices *notices);
