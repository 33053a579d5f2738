/* Random numbers that differ at each boot. They never wait for the kernel, so they are not keys. */
#pragma once

#include <sys/random.h>

#include "common/must.h"
#include "core/base.h"

static inline uint64_t entropy_bits(void)
{
	uint64_t bits;

	must((int)getrandom(&bits, sizeof(bits), GRND_INSECURE), "getrandom");
	return bits;
}

/* Returns an identifier that a JSON number holds exactly, with room to count up from it. */
static inline int64_t entropy_id(void)
{
	return (int64_t)(entropy_bits() >> 12);
}
