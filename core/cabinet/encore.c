#include <string.h>

#include "core/cabinet/encore.h"
#include "core/games/effects.h"

#define LEAD_IN MS(500)
#define NOTE MS(420)
#define STEP MS(520)
/* A press that comes later than this after a showing is a first press again. */
#define SECOND_PRESS SECONDS(5)

static void keep(struct numbers *series, const struct game *game)
{
	series->count = game->terms.needed_pads ? 0 : game->length;
	memcpy(series->item, game->sequence, (size_t)series->count);
}

void encore_follow(struct encore *encore, const struct game *game)
{
	if (encore->pads != game->rules->pads)
		*encore = (struct encore){ .pads = game->rules->pads };
	if (game->phase == PHASE_IDLE)
		return;
	encore->until = 0;
	if (!game->type->has_encore || !game->length)
		return;
	keep(&encore->last, game);
	if (game->progress == game->length && encore->last.count &&
	    encore->last.count >= encore->longest.count)
		keep(&encore->longest, game);
}

bool encore_is_ready(const struct encore *encore, const struct game *game)
{
	return game->phase == PHASE_IDLE && game->type->has_encore &&
	       (encore->last.count || encore->longest.count);
}

static const struct numbers *shown(const struct encore *encore)
{
	return encore->is_longest ? &encore->longest : &encore->last;
}

void encore_begin(struct encore *encore, usec_t now)
{
	bool is_second = encore->until && now < encore->until + SECOND_PRESS && !encore->is_longest;

	encore->is_longest = encore->longest.count && (is_second || !encore->last.count);
	encore->since = now + LEAD_IN;
	encore->until = encore->since + shown(encore)->count * STEP;
}

void encore_draw(const struct encore *encore, const struct game *game, struct frame *frame)
{
	int64_t step;

	if (!frame_before(frame, encore->until))
		return;
	frame_number(frame, shown(encore)->count);
	if (frame_before(frame, encore->since))
		return;
	step = frame_beat(frame, encore->since, STEP);
	if (frame_before(frame, encore->since + step * STEP + NOTE))
		effect_pad(game, shown(encore)->item[step], frame);
}
