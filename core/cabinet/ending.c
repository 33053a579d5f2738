#include "core/cabinet/ending.h"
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

void ending_conclude(struct ending *ending, const struct game *game, usec_t ended_at)
{
	const struct outcome *outcome = &game->outcome;
	usec_t duration = outcome->has_ended ? MAX(ended_at - ending->started_at, 0) : 0;
	enum verdict verdict = outcome->won ? VERDICT_WON : VERDICT_LOST;

	if (game->phase == PHASE_IDLE || game->solved)
		verdict = game->solved ? VERDICT_SOLVED : VERDICT_INTERRUPTED;
	ending->result = (struct game_result){
		.prompt = game_prompt(game),
		.verdict = verdict,
		.cause = verdict == VERDICT_WON || game->solved ? CAUSE_NONE : outcome->cause,
		.game = game->id,
		.score = outcome->score,
		.mistakes = outcome->mistakes,
		.seconds = (int)((duration + MS(500)) / SECONDS(1)),
		.beat = NOT_KNOWN,
		.winners = outcome->won && game->type->pads_are_players ? game->pads : 0,
	};
	ending->game_id++;
}

static void add_play(struct score *score, const struct outcome *outcome)
{
	score->plays++;
	score->wins += outcome->won;
	score->points += outcome->score;
	score->scores[MIN(outcome->score, MAX_STEPS)] += outcome->played_out;
}

/* Compares a score with the games since the last `stats clear`. */
static int percent_below(const struct records *records, int game, int score)
{
	int64_t all = 0, below = 0;

	for (int each = 0; each <= MAX_STEPS; each++) {
		int64_t games = records->counts.game[game].scores[each] -
				records->cleared.game[game].scores[each];

		all += games;
		below += each < MIN(score, MAX_STEPS) ? games : 0;
	}
	return all < FEWEST_EARLIER_GAMES ? NOT_KNOWN : (int)(100.0 * (double)below / (double)all);
}

static int64_t today(const struct ending *ending, const struct records *records)
{
	return records->day[0].clock_set ? records->day[0].date : ending->run_id;
}

int ending_best(const struct records *records, const struct game *game)
{
	return (int)MIN(records->standings[game->id].best, game_top_score(game));
}

int ending_best_today(const struct ending *ending, const struct records *records,
		      const struct game *game)
{
	const struct standings *standings = &records->standings[game->id];

	if (standings->best_date != today(ending, records))
		return 0;
	return (int)MIN(standings->best_today, game_top_score(game));
}

enum best_kind ending_record(struct ending *ending, struct records *records,
			     const struct game *game, usec_t ended_at, bool complete)
{
	const struct outcome *outcome = &game->outcome;
	struct day_game *daily = &records->day[0].detail[game->id];
	struct standings *standings = &records->standings[game->id];
	int score = outcome->score;
	enum best_kind beaten = BEST_NONE;

	ending->score = score;
	ending->beat = complete ? percent_below(records, game->id, score) : NOT_KNOWN;
	ending->tickets = 0;
	ending->showing = true;
	add_play(&records->counts.game[game->id], outcome);
	add_play(&records->day[0].game[game->id], outcome);
	daily->best = MAX(daily->best, score);
	daily->timed_plays++;
	daily->play_ms += MAX(ended_at - ending->started_at, 0) / MS(1);
	if (!outcome->may_be_best)
		return BEST_NONE;
	standings->own_best = MAX(standings->own_best, score);
	if (score > ending_best_today(ending, records, game)) {
		standings->best_today = score;
		standings->best_date = today(ending, records);
		beaten = BEST_TODAY;
	}
	if (score > standings->best) {
		standings->best = score;
		beaten = BEST_EVER;
	}
	return complete ? beaten : BEST_NONE;
}
