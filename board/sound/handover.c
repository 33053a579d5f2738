#include <stdlib.h>

#include "board/sound/handover.h"

void clips_free(struct clips *clips)
{
	for (int i = 0; clips && i < CLIP_COUNT; i++)
		clip_free(&clips->clip[i]);
	free(clips);
}

void handover_offer(struct handover *handover, struct clips *clips)
{
	clips_free(atomic_exchange(&handover->offered, clips));
}

void handover_take(struct handover *handover)
{
	if (!atomic_load(&handover->offered))
		return;
	clips_free(handover->taken);
	handover->taken = atomic_exchange(&handover->offered, NULL);
}

void handover_destroy(struct handover *handover)
{
	handover_offer(handover, NULL);
	clips_free(handover->taken);
}
