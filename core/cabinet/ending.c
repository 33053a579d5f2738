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
		enum top_kind kind)
{
	int best = ending_top(ending, records, game->id, NORMAL, kind).place[0].score;

	return MIN(best, game_top_score(game));
}

/* Enters the game in each top ten, and gives its places. */
static void enter_tops(const struct ending *ending, struct records *records, int game,
		       struct placing placing, int place[TOP_KINDS])
{
	for (enum top_kind kind = 0; kind < TOP_KINDS; kind++) {
		struct top all = ending_top(ending, records, game, NORMAL, kind);

		if (kind == TOP_MONTH && !records->day[0].clock_set)
			continue;
		place[kind] = top_enter(&all, all.began, placing);
		top_enter(&scoreboards_get(&records->scoreboards, game, NORMAL, false)->top[kind],
			  all.began, placing);
	}
}

enum best_kind ending_record(struct ending *ending, struct records *records,
			     const struct game *game, usec_t ended_at, int minute, bool complete)
{
	const struct outcome *outcome = &game->outcome;
	struct day_game *daily = &records->day[0].detail[game->id];
	int score = outcome->score, place[TOP_KINDS] = { 0 };

	ending->score = score;
	ending->beat = complete ? percent_below(records, game->id, score) : NOT_KNOWN;
	ending->tickets = 0;
	ending->showing = true;
	add_play(&records->counts.game[game->id], outcome);
	add_play(&records->day[0].game[game->id], outcome);
	daily->best = MAX(daily->best, score);
	daily->timed_plays++;
	daily->play_ms += MAX(ended_at - ending->started_at, 0) / MS(1);
	if (outcome->may_be_best && score)
		enter_tops(ending, records, game->id,
			   (struct placing){ (int16_t)score,
					     (int16_t)MIN(outcome->mistakes, INT16_MAX),
					     ending->result.seconds, minute },
			   place);
	if (complete && place[TOP_EVER] == 1)
		return BEST_EVER;
	return complete && place[TOP_TODAY] == 1 ? BEST_TODAY : BEST_NONE;
}
