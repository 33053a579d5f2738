#include "core/games/random.h"

int random_below(uint64_t *state, int bound)
{
	uint64_t mixed = *state += UINT64_C(0x9e3779b97f4a7c15);

	mixed = (mixed ^ mixed >> 30) * UINT64_C(0xbf58476d1ce4e5b9);
	mixed = (mixed ^ mixed >> 27) * UINT64_C(0x94d049bb133111eb);
	/* The modulo bias is at most bound / 2^64, which is negligible. */
	return (int)((mixed ^ mixed >> 31) % (uint64_t)bound);
}

int random_member(uint64_t *state, uint32_t set)
{
	for (int skip = random_below(state, bit_count(set)); skip > 0; skip--)
		set &= set - 1;
	return __builtin_ctz(set);
}
