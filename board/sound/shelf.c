#include <stdlib.h>

#include "board/sound/shelf.h"

void clips_free(struct clips *clips)
{
	for (int i = 0; clips && i < CLIP_COUNT; i++)
		clip_free(&clips->clip[i]);
	free(clips);
}

void shelf_offer(struct shelf *shelf, struct clips *clips)
{
	clips_free(atomic_exchange(&shelf->offered, clips));
}

void shelf_take(struct shelf *shelf)
{
	if (!atomic_load(&shelf->offered))
		return;
	clips_free(shelf->taken);
	shelf->taken = atomic_exchange(&shelf->offered, NULL);
}

void shelf_destroy(struct shelf *shelf)
{
	shelf_offer(shelf, NULL);
	clips_free(shelf->taken);
}
