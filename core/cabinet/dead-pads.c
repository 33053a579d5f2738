#include "core/cabinet/dead-pads.h"

void dead_pads_press(struct dead_pads *dead_pads, struct records *records, int pad, bool remote)
{
	dead_pads->closed |= BIT(pad);
	dead_pads->played |= !remote;
	if (!remote)
		records->unanswered[pad] = 0;
}

void dead_pads_update(struct dead_pads *dead_pads, struct records *records, const struct game *game)
{
	bool started = notices_have(&game->notices, NOTICE_STARTED);

	if (started || !game_in_progress(game)) {
		FOR_EACH_BIT(pad, dead_pads->played ? dead_pads->asked & ~dead_pads->closed : 0)
			records->unanswered[pad] =
				MIN(records->unanswered[pad] + 1, DEAD_PAD_GAMES);
		*dead_pads = (struct dead_pads){ 0 };
	}
	if (game->phase == PHASE_RESPONSE && game->progress < game->length)
		dead_pads->asked |= BIT(game_wanted(game));
}

uint32_t dead_pads_find(const struct records *records, const struct rules *rules)
{
	uint32_t pads = 0;

	for (int pad = 0; pad < rules->pads; pad++)
		pads |= records->unanswered[pad] >= DEAD_PAD_GAMES ? BIT(pad) : 0;
	return pads;
}
