#include "core/cabinet/acceptor.h"

#define COIN BUTTON(CONTROL_COIN)
#define LONGEST_PULSE MS(500)
#define PROBE_PERIOD SECONDS(60)
#define PROBE_LENGTH SECONDS(2)

static bool is_off(const struct rules *rules, uint32_t lit)
{
	return rules->outputs_wired & ~lit & BIT(OUTPUT_COIN_ACCEPT);
}

bool acceptor_press(struct acceptor *acceptor, const struct rules *rules, uint32_t lit, usec_t now)
{
	acceptor->pulse_until = is_off(rules, lit) ? now + LONGEST_PULSE : 0;
	return !acceptor->pulse_until;
}

bool acceptor_release(struct acceptor *acceptor, usec_t now)
{
	bool was_pulse = now < acceptor->pulse_until;

	acceptor->pulse_until = 0;
	return was_pulse;
}

void acceptor_follow(struct acceptor *acceptor, const struct rules *rules, struct buttons *buttons,
		     const struct frame *frame)
{
	if (!(buttons->held & ~buttons->stuck & BIT(COIN)))
		return;
	if (is_off(rules, frame->lit)) {
		buttons->stuck_at[COIN] = NEVER;
	} else if (buttons->stuck_at[COIN] == NEVER) {
		buttons->stuck_at[COIN] = after(frame->time, rules->stuck);
		acceptor->pulse_until = 0;
	}
}

bool acceptor_is_probed(const struct buttons *buttons, struct frame *frame)
{
	usec_t since = buttons->stuck_at[COIN];
	usec_t end = since + PROBE_PERIOD * (frame_beat(frame, since, PROBE_PERIOD) + 1);

	return !frame_before(frame, end - PROBE_LENGTH);
}
