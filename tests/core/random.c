/* Seeded random play on the whole cabinet, and the fairness of its draws. SEED=N tries another. */
#include <stdlib.h>

#include "core/games/random.h"
#include "tests/core/properties.h"
#include "tests/core/rig.h"

#define EVENTS 200000
#define hold(condition, rule)                                                                      \
	require(condition, "%s; %s, SEED=%d, event %d", rule, cabinet.game.type->info.name, seed,  \
		events)

static int seed, events;
static uint64_t dice;
static uint32_t phases_seen;
static usec_t flashed[OUTPUT_COUNT][3];
static struct deadline stale;

static bool one_in(int count)
{
	return random_below(&dice, count) == 0;
}

static void count_flashes(uint32_t risen)
{
	FOR_EACH_BIT(lamp, risen & LAMPS) {
		hold(cabinet.now - flashed[lamp][0] >= SECONDS(1), "a fourth flash in a second");
		flashed[lamp][0] = flashed[lamp][1];
		flashed[lamp][1] = flashed[lamp][2];
		flashed[lamp][2] = cabinet.now;
	}
}

static void check_event(struct event event)
{
	struct game before = cabinet.game, reset;
	uint32_t lit = cabinet.frame.lit;
	struct status was;
	const char *rule;

	events++;
	memcpy(&was, &cabinet.status, sizeof(was));
	handle(&event);
	hold(cabinet.notices.count || same_bytes(&was, &cabinet.status, sizeof(was)),
	     "the status changed with no notice");
	rule = broken_rule(&before, &cabinet.game, &cabinet.notices,
			   event.type == EVENT_PRESS && event.value < MAX_PADS);
	hold(!rule, rule);
	hold(!game_in_progress(&before) || !game_in_progress(&cabinet.game) ||
		     notices_have(&cabinet.notices, NOTICE_STARTED) ||
		     before.rules == cabinet.game.rules,
	     "a game changed its rules");
	hold(cabinet.game.phase != PHASE_IDLE || cabinet.game.rules == cabinet.rules,
	     "an idle game does not have the rules in force");
	if (event.type == EVENT_TIMER && event.deadline.generation != before.generation)
		hold(same_bytes(&before, &cabinet.game, sizeof(before)),
		     "a stale timer had an effect");
	reset = cabinet.game;
	hold(game_act(&reset, CONTROL_RESET, cabinet.now) && reset.phase == PHASE_IDLE,
	     "idle is out of reach");
	hold((cabinet.status.mode != MODE_DISABLED && cabinet.status.mode != MODE_ASLEEP) ||
		     !(cabinet.frame.sound.cue || game_in_progress(&cabinet.game)),
	     "a cabinet played while it was disabled or asleep");
	hold(!was.latched || cabinet.status.latched || notices_have(&cabinet.notices, NOTICE_RESET),
	     "a latch ended without a Reset");
	hold(!cabinet.status.latched || !game_in_progress(&cabinet.game),
	     "a latched cabinet played");
	count_flashes(cabinet.frame.lit & ~lit);
	phases_seen |= BIT(cabinet.game.phase);
}

static void pass(usec_t duration)
{
	struct deadline deadline;

	now += duration;
	while ((deadline = cabinet_deadline(&cabinet)).at <= now) {
		stale = one_in(4) ? deadline : stale;
		check_event(
			(struct event){ EVENT_TIMER, .time = deadline.at, .deadline = deadline });
		hold(cabinet_deadline(&cabinet).at > deadline.at ||
			     cabinet.game.generation != deadline.generation,
		     "a deadline did not move on");
	}
}

static void touch(int button)
{
	check_event((struct event){ EVENT_PRESS, button, now });
	pass(MS(random_below(&dice, 200)));
	if (!one_in(200))
		check_event((struct event){ EVENT_RELEASE, button, now });
}

static void meddle(void)
{
	static const enum event_type modes[] = { EVENT_ENABLE, EVENT_SLEEP, EVENT_SERVICE };
	int pad = random_below(&dice, rules.pads), control = random_below(&dice, CONTROL_COUNT);

	if (one_in(2))
		touch(one_in(3) ? BUTTON(control) : pad);
	else if (presets.count && one_in(5))
		check_event(draw_preset_event(&dice));
	else if (one_in(20))
		check_event((struct event){ modes[random_below(&dice, LENGTH(modes))], one_in(2),
					    now });
	else if (one_in(3) && !(SWITCHES & BIT(control)))
		check_event((struct event){ EVENT_ACTION, control, now });
	else if (!one_in(20))
		check_event((struct event){ EVENT_TIMER, .time = now, .deadline = stale });
	else if (one_in(2))
		check_event((struct event){ EVENT_INTERRUPT, .time = now });
	else
		pass(SECONDS(random_below(&dice, 100)));
}

static void play_well(void)
{
	const struct game *game = &cabinet.game;

	if (!cabinet.status.enabled)
		check_event((struct event){ EVENT_ENABLE, true, now });
	else if (cabinet.status.mode == MODE_ASLEEP)
		check_event((struct event){ EVENT_SLEEP, false, now });
	else if (cabinet.status.mode == MODE_SERVICE)
		touch(BUTTON(CONTROL_SERVICE));
	else if (cabinet.status.latched && game->phase == PHASE_IDLE)
		touch(BUTTON(CONTROL_RESET));
	else if (game->phase == PHASE_RESPONSE)
		touch(game->progress < game->length ? game_wanted(game)
						    : random_below(&dice, rules.pads));
	else if (game->phase == PHASE_IDLE || game_paused(game))
		touch(BUTTON(CONTROL_START));
	else
		pass(MS(500));
}

static void play_at_random(const char *game, bool puzzle, bool other_options)
{
	const char *chosen = getenv("SEED");
	int calm = 1;

	seed = chosen ? (int)strtol(chosen, NULL, 10) : 1;
	dice = (uint64_t)seed;
	events = 0;
	phases_seen = 0;
	stale = (struct deadline){ 0 };
	memset(flashed, 0, sizeof(flashed));
	offer(game);
	set(game, "lives", 3);
	if (puzzle)
		make_a_puzzle(5);
	if (other_options)
		use_other_options();
	rules.latch = other_options;
	rules.wired |= puzzle ? BIT(CONTROL_ENABLE) : 0;
	if (other_options)
		add_some_presets();
	power_on(dice);
	/* Spells of mashing take turns with spells of care, which reach the late rounds. */
	while (events < EVENTS) {
		calm = one_in(1000) ? 1 << random_below(&dice, 14) : calm;
		pass(MS(random_below(&dice, 100)));
		if (one_in(calm))
			meddle();
		else
			play_well();
	}
	hold(enough_phases(phases_seen), "a phase was not reached");
}

START_TEST(every_game_keeps_the_rules_under_random_play)
{
	for (int id = 0; id < catalog_count; id++) {
		play_at_random(catalog_game(id)->name, false, false);
		play_at_random(catalog_game(id)->name, false, true);
	}
	play_at_random("classic", true, false);
	play_at_random("classic", true, true);
}
END_TEST

/* Over pairs of steps, so that a bias for or against repeats would show too. */
static double chi_squared(const char *name, int pads, bool distinct)
{
	int pairs[MAX_PADS][MAX_PADS] = { { 0 } }, cells = pads * (pads - distinct);
	struct game game;
	double sum = 0;

	offer(name);
	rules.pads = pads;
	power_on(1);
	game = cabinet.game;
	for (int draw = 0; draw < 500 * cells; draw++) {
		game_act(&game, CONTROL_START, 0);
		pairs[game.sequence[0]][game.sequence[1]]++;
	}
	for (int a = 0; a < pads; a++) {
		for (int b = 0; b < pads; b++)
			sum += distinct && a == b
				       ? 0
				       : (pairs[a][b] - 500.0) * (pairs[a][b] - 500.0) / 500;
	}
	return sum;
}

START_TEST(pads_are_equally_likely)
{
	/* A fair draw passes each limit about 999 times in 1000. */
	static const struct {
		int pads;
		double classic, grid;
	} limits[] = { { 3, 26.2, 20.6 }, { 4, 37.7, 31.3 }, { 5, 51.2, 43.9 }, { 16, 331, 313 } };

	for (int i = 0; i < LENGTH(limits); i++) {
		ck_assert_double_lt(chi_squared("classic", limits[i].pads, false),
				    limits[i].classic);
		ck_assert_double_lt(chi_squared("grid", limits[i].pads, true), limits[i].grid);
	}
}
END_TEST

RUN_TESTS(NULL, every_game_keeps_the_rules_under_random_play, pads_are_equally_likely)
