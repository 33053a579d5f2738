#include <string.h>

#include "core/cabinet/ending.h"
#include "core/cabinet/history.h"
#include "core/games/game.h"

/* A comparison with fewer games than this would mean little. */
#define FEWEST_EARLIER_GAMES 20

void ending_forget(struct ending *ending)
{
	ending->score = ending->beat = NOT_KNOWN;
	ending->tickets = 0;
	ending->showing = false;
	ending->result = (struct game_result){ 0 };
	ending->game_id++;
}

void ending_begin(struct ending *ending, usec_t now)
{
	ending->started_at = now;
	ending->result = (struct game_result){ 0 };
	ending->game_id++;
}

void ending_conclude(struct ending *ending, const struct game *game, const struct choice *choice,
		     usec_t ended_at)
{
	const struct outcome *outcome = &game->outcome;
	usec_t duration = outcome->has_ended ? MAX(ended_at - ending->started_at, 0) : 0;
	enum verdict verdict = outcome->won ? VERDICT_WON : VERDICT_LOST;

	if (game->phase == PHASE_IDLE || game->solved)
		verdict = game->solved ? VERDICT_SOLVED : VERDICT_INTERRUPTED;
	ending->result = (struct game_result){
		.prompt = game_prompt(game),
		.ended_at = game->now,
		.has_fixed_answer = game->terms.needed_pads != 0,
		.verdict = verdict,
		.cause = verdict == VERDICT_WON || game->solved ? CAUSE_NONE : outcome->cause,
		.game = game->id,
		.score = outcome->score,
		.mistakes = outcome->mistakes,
		.seconds = (int)((duration + MS(500)) / SECONDS(1)),
		.beat = NOT_KNOWN,
		.winners = outcome->won && game->type->pads_are_players ? game->pads : 0,
	};
	strcpy(ending->result.preset, choice->label);
	strcpy(ending->result.scoreboard, choice->scoreboard);
	ending->game_id++;
}

static void count_play(struct records *records, const struct game_result *result,
		       const struct outcome *outcome, usec_t duration)
{
	struct score *total = &records->counts.game[result->game];
	struct day_row row = {
		.game = result->game,
		.score = { .plays = 1, .wins = outcome->won, .points = outcome->score },
		.detail = { outcome->score, .timed_plays = 1, .play_ms = duration / MS(1) }
	};
	int column = MIN(outcome->score, MAX_STEPS);

	strcpy(row.preset, result->preset);
	row.score.scores[column] = outcome->played_out;
	history_add(records, &row);
	total->plays++;
	total->wins += outcome->won;
	total->points += outcome->score;
	if (strcmp(result->scoreboard, NORMAL) == 0)
		total->scores[column] += outcome->played_out;
	else if (outcome->played_out)
		scoreboards_get(&records->scoreboards, result->game, result->scoreboard, false)
			->scores[column]++;
}

/* Compares a score with the games under the same rules, since the last `stats clear`. */
static int percent_below(const struct records *records, const struct game_result *result)
{
	int64_t scores[MAX_STEPS + 1], all = 0, below = 0;

	records_spread(records, result->game, result->scoreboard, scores);
	for (int each = 0; each <= MAX_STEPS; each++) {
		all += scores[each];
		below += each < MIN(result->score, MAX_STEPS) ? scores[each] : 0;
	}
	return all < FEWEST_EARLIER_GAMES ? NOT_KNOWN : (int)(100.0 * (double)below / (double)all);
}

/* Returns the value of struct top's `began` for today, this month or all time. */
static int64_t beginning(const struct ending *ending, const struct records *records,
			 enum top_kind kind)
{
	const struct day *today = &records->day[0];

	if (kind == TOP_EVER)
		return 0;
	if (!today->clock_set)
		return -ending->run_id;
	return kind == TOP_TODAY ? today->date : hours_month((int)today->date);
}

struct top ending_top(const struct ending *ending, const struct records *records, int game,
		      const char *preset, enum top_kind kind)
{
	return scoreboards_top(&records->scoreboards, game, preset, kind,
			       beginning(ending, records, kind));
}

int ending_best(const struct ending *ending, const struct records *records, const struct game *game,
		const struct choice *choice, enum top_kind kind)
{
	int best = ending_top(ending, records, game->id, choice->scoreboard, kind).place[0].score;

	return MIN(best, game_top_score(game));
}

/* Enters the game in each top ten, and gives its places. */
static void enter_tops(const struct ending *ending, struct records *records, struct placing placing,
		       int place[TOP_KINDS])
{
	const struct game_result *result = &ending->result;
	struct scoreboard *own =
		scoreboards_get(&records->scoreboards, result->game, result->scoreboard, false);

	for (enum top_kind kind = 0; kind < TOP_KINDS; kind++) {
		struct top all =
			ending_top(ending, records, result->game, result->scoreboard, kind);

		if (kind == TOP_MONTH && !records->day[0].clock_set)
			continue;
		place[kind] = top_enter(&all, all.began, placing);
		top_enter(&own->top[kind], all.began, placing);
	}
}

enum best_kind ending_record(struct ending *ending, struct records *records,
			     const struct game *game, usec_t ended_at, int minute, bool complete)
{
	const struct outcome *outcome = &game->outcome;
	int score = outcome->score, place[TOP_KINDS] = { 0 };

	ending->score = score;
	ending->beat = complete ? percent_below(records, &ending->result) : NOT_KNOWN;
	ending->tickets = 0;
	ending->showing = true;
	count_play(records, &ending->result, outcome, MAX(ended_at - ending->started_at, 0));
	if (outcome->may_be_best && score)
		enter_tops(ending, records,
			   (struct placing){ (int16_t)score,
					     (int16_t)MIN(outcome->mistakes, INT16_MAX),
					     ending->result.seconds, minute },
			   place);
	if (!complete)
		return BEST_NONE;
	memcpy(ending->result.place, place, sizeof(place));
	if (place[TOP_EVER] == 1)
		return BEST_EVER;
	return place[TOP_TODAY] == 1 ? BEST_TODAY : BEST_NONE;
}
