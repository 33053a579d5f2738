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
static int64_t coins, jams;
/* The games that were paid for, those of them that were not refunded, and their prices together. */
static int64_t starts, games, charged;
/* Of the last game that started. In free play its price is 0. */
static int price, tickets_a_round, head_start;
static bool pays;
/* What staff have done. No player's button may change these. */
static int64_t given, removed, by_hand, collections;
static int64_t earned, dispensed, all_dispensed;
static bool playing, pressed;

/* The books balance, and their periods add up to their meters. */
static void audit(void)
{
	const struct records *records = &cabinet.records;
	const struct meters *meters = &records->counts.meters;
	int64_t figure[PERIOD_FIGURES], sum[PERIOD_FIGURES] = { 0 }, total[PERIOD_FIGURES];

	hold(meters->opening + meters->coins + meters->given ==
		     records->credits + meters->spent + meters->removed,
	     "the books do not balance");
	hold(meters->coins == coins && meters->given == given &&
		     meters->paid_games == games - (playing && price) &&
		     meters->refunds == starts - games && meters->tickets_by_hand == by_hand &&
		     period_number(meters) == 1 + collections,
	     "the meters are not what happened");
	if (events % 50)
		return;
	for (int age = 0; period_get(&records->periods, meters, 0, age, figure); age++) {
		for (int each = PERIOD_COINS; each < PERIOD_TICKETS_OWED; each++)
			sum[each] += figure[each];
	}
	period_count(&(struct meters){ 0 }, meters, total);
	for (int each = PERIOD_COINS; each < PERIOD_TICKETS_OWED; each++)
		hold(sum[each] == total[each], "the periods do not add up to the meters");
}

static void refund(void)
{
	games -= price > 0;
	charged -= price;
}

static void note_start(int asked)
{
	hold(!playing || !price, "a paid game was restarted");
	price = asked;
	games += price > 0;
	starts += price > 0;
	charged += price;
	pressed = false;
	pays = price && !cabinet.game.type->wins_nothing;
	tickets_a_round = cabinet.game.rules->tickets.per_round;
	/* In span, the score is a length, and the first round has two steps or more. */
	head_start =
		cabinet.game.id == id_of("span") ? *(int *)setting("span", "first_length") - 1 : 0;
}

/* `refunds`: the event is an operator's or a fault's, which no player can bring about. */
static void account(struct event event, bool refunds)
{
	const struct notices *notices = &cabinet.notices;
	uint32_t pads = cabinet.game.pads;
	int asked = cabinet.status.coins_per_game;

	events++;
	handle(&event);
	coins += notices_have(notices, NOTICE_COIN);
	if (notices_have(notices, NOTICE_STARTED))
		note_start(asked);
	/* Before the first round, a press only joins the game. */
	pressed |= notices_have(notices, NOTICE_PRESS) && cabinet.status.round;
	if (notices_have(notices, NOTICE_LOST) && !cabinet.status.round)
		refund();
	if (notices_have(notices, NOTICE_INTERRUPTED)) {
		bool jammed = pads & cabinet.status.stuck;

		if (refunds || (jammed && !pressed))
			refund();
		jams += jammed && pressed;
	}
	hold(!playing || !price || !notices_have(notices, NOTICE_RESET) ||
		     event.value == BUTTON(CONTROL_RESET),
	     "a stand-in ended a paid game");
	for (const struct notice *each = notices->item; each < notices->item + notices->count;
	     each++) {
		if ((each->type == NOTICE_WON || each->type == NOTICE_LOST) && pressed && pays)
			earned += (int64_t)tickets_a_round *
				  (MAX(each->value - head_start, 0) + (each->type == NOTICE_WON));
	}
	hold(earned == dispensed + by_hand + cabinet.status.tickets_owed,
	     "the tickets do not add up");
	hold(dispensed == cabinet.records.counts.meters.tickets_paid, "a ticket was not counted");
	playing = game_in_progress(&cabinet.game);
	hold(coins + given - removed == cabinet.status.credits + charged,
	     "the money does not add up");
	hold(cabinet.status.credits >= 0, "a game was had on credit");
	audit();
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
	if (playing)
		refund();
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

/* Makes the change of service page t7, t8 or t9, on the buttons. */
static void use_staff_page(int page)
{
	account((struct event){ EVENT_SERVICE, true, now }, true);
	for (int pad = 0; pad < rules.pads; pad++)
		account((struct event){ EVENT_RELEASE, pad, now }, true);
	while (--page)
		account((struct event){ EVENT_ACTION, CONTROL_START, now }, true);
	touch(0, MS(50));
}

static void do_staff_work(void)
{
	int job = random_below(&dice, 5);

	if (job == 0) {
		account((struct event){ EVENT_CLEAR_STATS, 0, now }, true);
	} else if (job == 1) {
		int held = random_below(&dice, 5);

		given += MAX(held - cabinet.status.credits, 0);
		removed += MAX(cabinet.status.credits - held, 0);
		account((struct event){ EVENT_CREDITS, held, now }, true);
	} else if (job < 4 || collections < KEPT_PERIODS) {
		use_staff_page(5 + job);
		given += job == 2;
		by_hand += job == 3 ? cabinet.status.tickets_owed : 0;
		collections += job == 4;
		touch(1, MS(50));
		account((struct event){ EVENT_SERVICE, false, now }, true);
	}
}

static void take_a_turn(uint32_t buttons)
{
	const struct game *game = &cabinet.game;
	int choice = random_below(&dice, 100), button = random_member(&dice, buttons);

	if (presets.count && !random_below(&dice, 40))
		account(draw_preset_event(&dice), false);
	else if (choice < 40 && game->phase == PHASE_RESPONSE && game->progress < game->length)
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
		(random_below(&dice, 3) ? meddle : do_staff_work)();
	else
		cut_the_power();
}

static void cheat_at(const char *game, uint32_t wired, bool with_presets)
{
	const char *chosen = getenv("SEED");

	seed = chosen ? (int)strtol(chosen, NULL, 10) : 1;
	dice = (uint64_t)seed;
	events = 0;
	coins = starts = games = charged = jams = earned = dispensed = 0;
	given = removed = by_hand = collections = 0;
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
	if (with_presets)
		add_some_presets();
	power_on(dice);
	while (events < EVENTS)
		take_a_turn(FIRST_BITS(rules.pads) | wired << MAX_PADS);
	all_dispensed += dispensed;
	hold(games > 20 && jams, "too little was tried");
}

START_TEST(coins_in_are_credits_held_and_games_charged_whatever_a_player_does)
{
	for (int id = 0; id < catalog_count; id++) {
		cheat_at(catalog_game(id)->name, 0, false);
		cheat_at(catalog_game(id)->name, 0, true);
		cheat_at(catalog_game(id)->name, BIT(CONTROL_START) | BIT(CONTROL_STRICT), id % 2);
		cheat_at(catalog_game(id)->name, FIRST_BITS(CONTROL_COIN) | BIT(CONTROL_HINT),
			 id % 2 == 0);
	}
	ck_assert_int_gt(all_dispensed, 100);
}
END_TEST

RUN_TESTS(NULL, coins_in_are_credits_held_and_games_charged_whatever_a_player_does)
