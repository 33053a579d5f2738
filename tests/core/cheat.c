/*
 * Seeded random play on a paid cabinet, by someone who tries every button, hold and timing to play
 * for nothing. The money is counted from outside, by the notices alone. SEED=N tries another.
 */
#include <stdlib.h>

#include "core/games/random.h"
#include "tests/core/properties.h"
#include "tests/core/rig.h"

#define EVENTS 60000
#define PRICE 2
#define hold(condition, rule)                                                                      \
	require(condition, "%s; %s, SEED=%d, event %d", rule, cabinet.game.type->info.name, seed,  \
		events)

static int seed, events;
static uint64_t dice;
static int64_t coins, games, jams;
static int64_t earned, dispensed, all_dispensed;
static bool playing, pressed;

/* `refunds`: the event is an operator's or a fault's, which no player can bring about. */
static void account(struct event event, bool refunds)
{
	const struct notices *notices = &cabinet.notices;
	uint32_t pads = cabinet.game.pads;

	events++;
	handle(&event);
	coins += notices_have(notices, NOTICE_COIN);
	if (notices_have(notices, NOTICE_STARTED)) {
		hold(!playing, "a paid game was restarted");
		games++;
		pressed = false;
	}
	/* Before the first round, a press only joins the game. */
	pressed |= notices_have(notices, NOTICE_PRESS) && cabinet.status.round;
	games -= notices_have(notices, NOTICE_LOST) && !cabinet.status.round;
	if (notices_have(notices, NOTICE_INTERRUPTED)) {
		bool jammed = pads & cabinet.status.stuck;

		games -= refunds || (jammed && !pressed);
		jams += jammed && pressed;
	}
	hold(!playing || !notices_have(notices, NOTICE_RESET) ||
		     event.value == BUTTON(CONTROL_RESET),
	     "a stand-in ended a paid game");
	for (const struct notice *each = notices->item; each < notices->item + notices->count;
	     each++) {
		if ((each->type == NOTICE_WON || each->type == NOTICE_LOST) && pressed &&
		    !cabinet.game.type->wins_nothing)
			earned += each->value + (each->type == NOTICE_WON);
	}
	hold(earned == dispensed + cabinet.status.tickets_owed, "the tickets do not add up");
	hold(dispensed == cabinet.records.tickets_paid, "a ticket was not counted");
	playing = game_in_progress(&cabinet.game);
	hold(coins == cabinet.status.credits + PRICE * games, "the money does not add up");
	hold(cabinet.status.credits >= 0, "a game was had on credit");
	hold(coins == cabinet.records.coins, "a coin was not counted");
}

static void pass(usec_t duration)
{
	struct deadline deadline;

	for (now += duration; (deadline = cabinet_deadline(&cabinet)).at <= now;)
		account((struct event){ EVENT_TIMER, .time = deadline.at, .deadline = deadline },
			false);
}

static void touch(int button, usec_t held)
{
	account((struct event){ EVENT_PRESS, button, now }, false);
	pass(held);
	account((struct event){ EVENT_RELEASE, button, now }, false);
}

static void dispense(void)
{
	account((struct event){ EVENT_STORED, (int)cabinet.records.tickets_owed, now }, false);
	if (!(cabinet.frame.lit & BIT(OUTPUT_MOTOR)))
		return;
	dispensed++;
	touch(BUTTON(CONTROL_NOTCH), MS(20));
}

static void cut_the_power(void)
{
	games -= playing;
	playing = false;
	power_on(dice);
}

static void meddle(void)
{
	static const enum event_type operators[] = { EVENT_INTERRUPT, EVENT_SLEEP, EVENT_SERVICE,
						     EVENT_LOST_BUTTONS, EVENT_LOST_OUTPUTS };
	enum event_type type = operators[random_below(&dice, LENGTH(operators))];

	account((struct event){ type, 1, now }, true);
	account((struct event){ type, 0, now }, true);
}

static void take_a_turn(uint32_t buttons)
{
	const struct game *game = &cabinet.game;
	int choice = random_below(&dice, 100), button = random_member(&dice, buttons);

	if (choice < 40 && game->phase == PHASE_RESPONSE && game->progress < game->length)
		touch(game->sequence[game->progress], MS(50));
	else if (choice < 55)
		dispense();
	else if (choice < 70)
		pass(MS(random_below(&dice, 1500)));
	else if (choice < 88)
		touch(button, MS(random_below(&dice, 300)));
	else if (choice < 91)
		touch(button, rules.stuck + MS(random_below(&dice, 3) - 1));
	else if (choice < 93)
		account((struct event){ EVENT_PRESS, button, now }, false);
	else if (choice < 96)
		touch(BUTTON(CONTROL_COIN), MS(30));
	else if (choice < 98)
		pass(SECONDS(random_below(&dice, 70)));
	else if (choice < 99)
		meddle();
	else
		cut_the_power();
}

static void cheat_at(const char *game, uint32_t wired)
{
	const char *chosen = getenv("SEED");

	seed = chosen ? (int)strtol(chosen, NULL, 10) : 1;
	dice = (uint64_t)seed;
	events = 0;
	coins = games = jams = earned = dispensed = 0;
	playing = false;
	offer(game);
	set(game, "lives", 3);
	set(game, "timeout", SECONDS(20));
	if (wired & BIT(CONTROL_HINT))
		use_other_options();
	rules.coins_per_game = PRICE;
	rules.wired = wired | BIT(CONTROL_NOTCH);
	rules.outputs_wired = BIT(OUTPUT_MOTOR);
	rules.tickets.per_round = rules.tickets.per_win = 1;
	power_on(dice);
	while (events < EVENTS)
		take_a_turn(FIRST_BITS(rules.pads) | wired << MAX_PADS);
	all_dispensed += dispensed;
	hold(games > 20 && jams, "too little was tried");
}

START_TEST(coins_in_are_credits_held_and_games_charged_whatever_a_player_does)
{
	for (int id = 0; id < catalog_count; id++) {
		cheat_at(catalog_game(id)->name, 0);
		cheat_at(catalog_game(id)->name, BIT(CONTROL_START) | BIT(CONTROL_STRICT));
		cheat_at(catalog_game(id)->name, FIRST_BITS(CONTROL_COIN) | BIT(CONTROL_HINT));
	}
	ck_assert_int_gt(all_dispensed, 100);
}
END_TEST

RUN_TESTS(NULL, coins_in_are_credits_held_and_games_charged_whatever_a_player_does)
