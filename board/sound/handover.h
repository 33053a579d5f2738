/* Passes decoded sound files from the thread that decodes them to the thread that plays them. */
#pragma once

#include <stdatomic.h>

#include "board/settings/sound.h"
#include "common/clip.h"

struct clips {
	int rate;
	struct clip clip[CLIP_COUNT];
};

/* Zero this struct before use. */
struct handover {
	atomic_int rate; /* the sound card's rate; 0 until a card has opened */
	_Atomic(struct clips *) offered;
	atomic_int preview_id; /* that of the settings from which the last offer was decoded */
	struct clips *taken;   /* used only by the playing thread; may be NULL */
};

/* Offers `clips`, which must come from malloc(), and takes ownership. Frees any earlier offer. */
void handover_offer(struct handover *handover, struct clips *clips);
/* If new clips are on offer, frees `taken` and replaces it with them. */
void handover_take(struct handover *handover);
void handover_destroy(struct handover *handover);
void clips_free(struct clips *clips);
