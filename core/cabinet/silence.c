#include "core/cabinet/silence.h"

void silence_press(struct silence *silence, struct records *records, int pad)
{
	silence->closed |= BIT(pad);
	records->unanswered[pad] = 0;
}

void silence_follow(struct silence *silence, struct records *records, const struct game *game)
{
	bool started = notices_have(&game->notices, NOTICE_STARTED);

	if (started || !game_in_progress(game)) {
		FOR_EACH_BIT(pad, silence->asked & ~silence->closed)
			records->unanswered[pad] = MIN(records->unanswered[pad] + 1, SILENT_GAMES);
		*silence = (struct silence){ 0 };
	}
	if (game->phase == PHASE_RESPONSE && game->progress < game->length)
		silence->asked |= BIT(game_wanted(game));
}

uint32_t silence_pads(const struct records *records, const struct rules *rules)
{
	uint32_t pads = 0;

	for (int pad = 0; pad < rules->pads; pad++)
		pads |= records->unanswered[pad] >= SILENT_GAMES ? BIT(pad) : 0;
	return pads;
}
