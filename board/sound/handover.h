/* Where the thread that decodes the sound files leaves them for the one that plays them. */
#pragma once

#include <stdatomic.h>

#include "board/sound/clip.h"
#include "board/sound/sound.h"

struct clips {
	int rate;
	struct clip clip[CLIP_COUNT];
};

/* Zero it first. */
struct handover {
	atomic_int rate; /* the card's, once it has opened */
	_Atomic(struct clips *) offered;
	struct clips *taken; /* the player's; may be NULL */
};

/* Takes over `clips`, which are from malloc(). */
void handover_offer(struct handover *handover, struct clips *clips);
/* Replaces `taken`, if others are on offer. */
void handover_take(struct handover *handover);
void handover_destroy(struct handover *handover);
void clips_free(struct clips *clips);
