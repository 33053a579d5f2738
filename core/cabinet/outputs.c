#include "core/cabinet/outputs.h"

#define RELAY_NOISE MS(100)

void outputs_win(struct outputs *outputs, const struct rules *rules, struct records *records,
		 usec_t now)
{
	outputs->win_until = now + rules->win_hold;
	records->latched |= !rules->win_hold;
}

void outputs_draw(const struct outputs *outputs, const struct records *records, struct frame *frame)
{
	if (records->latched || frame_before(frame, outputs->win_until))
		frame->lit |= BIT(OUTPUT_WIN);
}

void outputs_switched(struct outputs *outputs, const struct rules *rules, uint32_t changed,
		      usec_t now)
{
	if ((changed & BIT(OUTPUT_WIN)) && rules->win_wired)
		outputs->noisy_until = now + RELAY_NOISE;
}
