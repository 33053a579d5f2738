/* A playback's beats: 0 is the wait, then each step has an odd one lit and an even one dark. */
#include "core/games/flow.h"
#include "core/games/random.h"

struct game_terms series_terms(const struct series_rules *series)
{
	struct game_terms terms = { .rounds = series->steps, .series = series };

	if (!series->sequence.count) {
		terms.fewest_pads = 2;
		return terms;
	}
	for (int step = 0; step < series->steps; step++)
		terms.needed_pads |= BIT(series->sequence.item[step]);
	return terms;
}

void series_begin(struct game *game, int round, usec_t wait)
{
	const struct series_rules *series = game->terms.series;

	flow_begin(game);
	for (int step = 0; step < series->steps; step++) {
		if (series->sequence.count)
			game->sequence[step] = series->sequence.item[step];
		else
			game->sequence[step] = (uint8_t)random_member(&game->random, game->usable);
	}
	series_round(game, round, wait);
}

void series_round(struct game *game, int round, usec_t wait)
{
	game->round = game->length = round;
	game->news |= BIT(NOTICE_ROUND);
	flow_playback(game, wait);
}

void series_advance(struct game *game, usec_t note, bool last_gap)
{
	int last = 2 * game->length;

	game->beat++;
	if (game->beat > last || (game->beat == last && !last_gap)) {
		flow_enter(game, PHASE_RESPONSE, NEVER);
		game->due = after(game->now, game->terms.series->timeout);
	} else if (game->beat % 2) {
		game->notes++;
		game->due += note;
	} else {
		game->due += game->terms.series->gap;
	}
}

bool series_answer(struct game *game, int pad)
{
	if (pad != game->sequence[game->progress])
		return false;
	flow_count(game, pad);
	game->due = after(game->now, game->terms.series->timeout);
	return true;
}

void series_draw(const struct game *game, struct frame *frame)
{
	frame_number(frame, game->length);
	if (game->phase == PHASE_PLAYBACK && game->beat % 2)
		effect_pad(game, game->sequence[game->beat / 2], frame);
	FOR_EACH_BIT(pad, effect_feedback(game, frame))
		frame_light(frame, pad, game->rules->color[pad]);
}
