/* The voices of [audio] voice. The synthesiser and the web console both play from this table. */
#pragma once

#include "core/base.h"

#define MAX_PARTIALS 16
/* No partial above this is played, in hertz. It would only be shrill. */
#define HIGHEST_PARTIAL 12000

/* One sine wave of a sound. */
struct partial {
	float ratio; /* to the note's pitch */
	float level; /* the levels of a sound are such that it never passes 1 */
	float decay; /* the seconds in which it falls to 1/e, or 0 if it holds */
};

struct voice_model {
	const char *name;
	/* Each list ends at the first partial with no level. */
	struct partial note[MAX_PARTIALS], buzz[MAX_PARTIALS];
};

#define VOICE_COUNT 3

extern const struct voice_model voice_models[VOICE_COUNT];
