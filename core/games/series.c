/*
 * In a playback, beat 0 is the opening wait. Each step then has an odd beat (lit) and an even beat
 * (dark).
 */
#include <string.h>

#include "core/games/effects.h"
#include "core/games/random.h"
#include "core/games/series.h"

void series_check_pads(const struct numbers *sequence, struct checker *checker)
{
	const int *pads = &checker->rules->pads;
	int highest = 0;

	for (int i = 0; i < sequence->count; i++)
		highest = MAX(highest, sequence->item[i] + 1);
	if (highest > *pads && checker->origin(checker, pads) != ORIGIN_REFUSED)
		checker->error(checker, sequence, sequence,
			       "the sequence names a pad that the cabinet does not have; write 1 "
			       "to %d, or raise [cabinet] pads",
			       *pads);
}

void series_check(struct series *series, struct checker *checker)
{
	const struct numbers *sequence = &series->sequence;

	if (!sequence->count)
		return;
	if (checker->origin(checker, &series->steps) == ORIGIN_DEFAULT)
		series->steps = sequence->count;
	if (sequence->count < series->steps)
		checker->error(checker, sequence, &series->steps,
			       "the sequence has %d steps, but steps is %d; lengthen the "
			       "sequence, or lower steps",
			       sequence->count, series->steps);
	series_check_pads(sequence, checker);
}

uint32_t puzzle_add_number(uint32_t puzzle, int number)
{
	return (puzzle ^ (uint32_t)(number + 1)) * UINT32_C(16777619);
}

uint32_t puzzle_add(uint32_t puzzle, const struct numbers *list)
{
	for (int i = 0; i < list->count; i++)
		puzzle = puzzle_add_number(puzzle, list->item[i]);
	return puzzle_add_number(puzzle, MAX_STEPS + list->count);
}

struct game_terms series_terms(const struct series *series)
{
	struct game_terms terms = { .rounds = series->steps };

	if (!series->sequence.count) {
		terms.fewest_pads = 2;
		return terms;
	}
	for (int step = 0; step < series->steps; step++)
		terms.needed_pads |= BIT(series->sequence.item[step]);
	return terms;
}

usec_t series_note_length(const struct tempo *tempo, int round)
{
	int level = 0;

	while (level < tempo->speed_up_at.count && round >= tempo->speed_up_at.item[level])
		level++;
	return tempo->note_length.item[level];
}

void series_fill(struct game *game, const struct series *series)
{
	for (int step = 0; step < series->steps; step++) {
		if (series->sequence.count)
			game->sequence[step] = series->sequence.item[step];
		else
			game->sequence[step] = (uint8_t)random_member(&game->random, game->pads);
	}
}

void series_round(struct game *game, int round, usec_t wait)
{
	flow_set_round(game, round, round);
	flow_playback(game, wait);
}

void series_advance(struct game *game, const struct series *series, usec_t note, bool last_gap)
{
	int last = 2 * game->length;

	game->beat++;
	if (game->beat > last || (game->beat == last && !last_gap)) {
		flow_player_turn(game, series->timeout);
	} else if (game->beat % 2) {
		game->notes++;
		game->due += note;
	} else {
		game->due += series->gap;
	}
}

bool series_on_last_note(const struct game *game)
{
	return game->phase == PHASE_PLAYBACK && game->beat == 2 * game->length - 1;
}

bool series_answer(struct game *game, const struct series *series, int pad)
{
	/* If the first press was only an echo, the player is one step behind `progress`. */
	bool fits_echo = game->maybe_echo && pad == game_answer(game, game->progress - 1);
	bool fits = pad == game_wanted(game);

	if (!fits && !fits_echo)
		return false;
	game->maybe_echo = fits && fits_echo;
	game->progress -= !fits;
	flow_count_press(game, pad, series->timeout);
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

void series_draw_judged(const struct game *game, struct frame *frame)
{
	series_draw(game, frame);
	if (game->phase == PHASE_BETWEEN)
		effect_cheer(game, frame);
	else if (game->phase == PHASE_MISTAKE && !frame_before(frame, game->since))
		effect_mistake(game, frame);
}

static struct numbers *add_secret(struct figure *figure, const char *name, int count)
{
	figure->name = name;
	figure->is_list = figure->is_secret = true;
	figure->pads.count = count;
	return &figure->pads;
}

void series_key_figures(const struct game *game, int length, const struct numbers *first,
			int first_length, struct figure figures[MAX_FIGURES])
{
	int count = game->round ? game->length : MIN(first_length, first->count);
	const uint8_t *steps = game->round ? game->sequence : first->item;
	struct numbers *key = add_secret(&figures[0], "practice_key", game->round ? length : 0);
	struct numbers *answer = add_secret(&figures[1], "answer", count);
	struct numbers *entered = add_secret(&figures[2], "entered", game->entered.count);

	memcpy(key->item, game->sequence, (size_t)key->count);
	memcpy(entered->item, game->entered.item, (size_t)entered->count);
	for (int step = 0; step < count; step++)
		answer->item[step] = steps[game->terms.reversed ? count - 1 - step : step];
}
