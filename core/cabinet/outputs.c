#include "core/cabinet/outputs.h"

#define RELAY_NOISE MS(100)
#define MISTAKE_PULSE SECONDS(1)
#define ROUND_PULSE MS(500)

void outputs_mistake(struct outputs *outputs, usec_t now)
{
	outputs->mistake_until = now + MISTAKE_PULSE;
}

void outputs_round(struct outputs *outputs, usec_t now)
{
	outputs->round_until = now + ROUND_PULSE;
}

void outputs_switched(struct outputs *outputs, const struct rules *rules, uint32_t changed,
		      usec_t now)
{
	if (changed & RELAYS & rules->outputs_wired)
		outputs->noisy_until = now + RELAY_NOISE;
}
