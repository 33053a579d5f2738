/* Coins and scores. */
#include "core/cabinet/parts.h"

int64_t cabinet_credits(const struct cabinet *cabinet)
{
	return cabinet->records.credits - cabinet->paid;
}

void books_coin(struct cabinet *cabinet, bool real)
{
	struct records *records = &cabinet->records;

	if (cabinet->mode == MODE_SERVICE) {
		service_press(cabinet, BUTTON(CONTROL_COIN));
		return;
	}
	records->coins += real;
	records->lifetime_coins += real;
	records->socket_coins += !real;
	/* In free play a coin is a gift, which must not pile up as credit. */
	records->credits += cabinet->rules->coins_per_game > 0;
	cabinet->price_until = 0;
	cabinet->news |= BIT(NOTICE_COIN);
}

void books_follow_game(struct cabinet *cabinet)
{
	struct outcome *outcome = &cabinet->game.outcome;
	struct score *tally = &cabinet->records.game[cabinet->game.id];

	if (!outcome->ready)
		return;
	outcome->ready = false;
	tally->plays++;
	tally->wins += outcome->won;
	tally->points += outcome->score;
	if (!outcome->short_of_pads)
		tally->best = MAX(tally->best, outcome->score);
	/* A strict game that starts over is still the one that was paid for. */
	if (!game_in_progress(&cabinet->game)) {
		cabinet->records.credits -= cabinet->paid;
		cabinet->paid = 0;
	}
}

void books_clear(struct cabinet *cabinet)
{
	for (int id = 0; id < GAME_COUNT; id++)
		cabinet->records.game[id] = (struct score){ 0 };
	cabinet->records.coins = cabinet->records.socket_coins = 0;
}
