/* Visits every state that a small game can reach, and tries every input and timer in each. */
#include <stdio.h>
#include <string.h>

#include "tests/core/properties.h"
#include "tests/core/rig.h"

#define MAX_STATES 100000
#define BUCKETS (1 << 18)
/* Enough seeds to produce every sequence; check_all_sequences() verifies that. */
#define SEEDS 40

static struct game states[MAX_STATES];
static int bucket[BUCKETS], count;
static uint32_t phases_seen;

static usec_t from_now(const struct game *game, usec_t time)
{
	return time == NEVER ? NEVER : MAX(time - game->now, 0);
}

/* Clears counters and absolute times, so that equivalent states compare equal. */
static void normalise(struct game *game)
{
	for (int pad = 0; pad < MAX_PADS; pad++) {
		game->feedback.until[pad] = from_now(game, game->feedback.until[pad]);
		if (!game->feedback.until[pad]) {
			game->feedback.pads &= ~BIT(pad);
			game->feedback.held &= ~BIT(pad);
		}
	}
	game->since = from_now(game, game->since);
	game->due = from_now(game, game->due);
	game->now = 0;
	game->generation = game->notes = 0;
	game->random = 0;
	game->hints = MIN(game->hints, 1);
	game->mistakes = 0;
	memset(&game->last_mistake, 0, sizeof(game->last_mistake));
	memset(&game->entered, 0, sizeof(game->entered));
	memset(&game->outcome, 0, sizeof(game->outcome));
	memset(&game->notices, 0, sizeof(game->notices));
}

static void visit(struct game *game)
{
	uint64_t words[sizeof(*game) / sizeof(uint64_t)], hash = 0;

	normalise(game);
	phases_seen |= BIT(game->phase);
	memcpy(words, game, sizeof(words));
	for (int i = 0; i < LENGTH(words); i++)
		hash = (hash ^ hash >> 29 ^ words[i]) * UINT64_C(0x9e3779b97f4a7c15);
	for (hash >>= 46; bucket[hash]; hash = (hash + 1) % BUCKETS) {
		if (same_bytes(&states[bucket[hash] - 1], game, sizeof(*game)))
			return;
	}
	require(count < MAX_STATES, "too many states");
	memcpy(&states[count++], game, sizeof(*game));
	bucket[hash] = count;
}

static void step_to(const struct game *before, struct game *game, bool pad_pressed)
{
	const char *rule = broken_rule(before, game, &game->notices, pad_pressed);

	require(!rule, "%s, from %s", rule, phase_names[before->phase]);
	visit(game);
}

static void try_stale_timers(const struct game *state)
{
	struct deadline live = game_deadline(state);
	const struct deadline stale[] = { { 0, live.generation - 1 },
					  { live.at, live.generation - 1 },
					  { live.at, live.generation - 2 },
					  { live.at - 1, live.generation } };

	for (int i = 0; i < LENGTH(stale); i++) {
		struct game game = *state;

		game_expire(&game, stale[i]);
		require(same_bytes(&game, state, sizeof(game)), "a stale timer had an effect");
	}
}

/* Tries a control, or the timer for CONTROL_COUNT. A random result is tried with every seed. */
static void try_control(const struct game *state, enum control control)
{
	for (uint64_t seed = 0; seed < SEEDS; seed++) {
		struct game game = *state;
		bool drew;

		game.random = seed;
		if (control < CONTROL_COUNT)
			game_act(&game, control, 0);
		else if (game_deadline(&game).at != NEVER)
			game_expire(&game, game_deadline(&game));
		require(control != CONTROL_RESET || game.phase == PHASE_IDLE,
			"Reset did not lead to idle");
		drew = game.random != seed;
		step_to(state, &game, false);
		if (!drew)
			return;
	}
}

static void try_everything(const struct game *state)
{
	struct game game;

	try_stale_timers(state);
	for (enum control control = 0; control <= CONTROL_COUNT; control++) {
		if (control == CONTROL_COUNT || game_accepts(state, control))
			try_control(state, control);
	}
	for (int pad = 0; pad < rules.pads; pad++) {
		game = *state;
		game_press(&game, pad, 0);
		step_to(state, &game, true);
		game = *state;
		game_release(&game, pad, 0);
		step_to(state, &game, false);
	}
	game = *state;
	game_interrupt(&game, CAUSE_COMMAND, 0);
	step_to(state, &game, false);
	game = *state;
	game_solve(&game, 0);
	step_to(state, &game, false);
}

/* Checks that every possible series of the full length was among the states. */
static void check_all_sequences(const char *name, int length)
{
	uint32_t series_seen = 0;
	int any = 1, never_twice = 1, never_twice_running = 1;

	for (const struct game *game = states; game < states + count; game++) {
		int code = 0;

		if (game->length != length)
			continue;
		for (int step = 0; step < length; step++)
			code = code * rules.pads + game->sequence[step];
		series_seen |= BIT(code);
	}
	for (int step = 0; step < length; step++) {
		any *= rules.pads;
		never_twice *= rules.pads - step;
		never_twice_running *= rules.pads - (step > 0);
	}
	if (strcmp(name, "grid") == 0 || strcmp(name, "span") == 0)
		ck_assert_int_eq(bit_count(series_seen),
				 never_twice ? never_twice : never_twice_running);
	else
		ck_assert_int_eq(bit_count(series_seen), strcmp(name, "code") == 0 ? 1 : any);
}

/* Visits all states of a game, which is made small through whichever of these keys it has. */
static void walk(const char *name, int pads, int steps, void (*set_options)(void))
{
	struct game game;

	offer(name);
	rules.abandon = SECONDS(7);
	set(name, "steps", steps);
	set(name, "lives", 2);
	set(name, "timeout", SECONDS(5));
	set(name, "first_level", steps - 1);
	set(name, "last_level", steps);
	set(name, "wins_per_level", 1);
	set(name, "last_length", steps);
	if (set_options)
		set_options();
	power_on(0);
	rules.pads = MAX(pads, cabinet.game.terms.fewest_pads);
	power_on(0);

	count = 0;
	memset(bucket, 0, sizeof(bucket));
	game = cabinet.game;
	visit(&game);
	for (int next = 0; next < count; next++)
		try_everything(&states[next]);
	printf("%s, %d pads, %d steps: %d states\n", name, rules.pads, steps, count);
	fflush(stdout);
	check_all_sequences(name, steps);
}

static void make_a_short_puzzle(void)
{
	make_a_puzzle(3);
}

START_TEST(every_game_keeps_the_rules_in_every_state)
{
	for (int id = 0; id < catalog_count; id++) {
		phases_seen = 0;
		walk(catalog_game(id)->name, 2, 3, NULL);
		walk(catalog_game(id)->name, 3, 2, NULL);
		ck_assert(enough_phases(phases_seen));
	}
	walk("classic", 2, 3, make_a_short_puzzle);
	walk("classic", 2, 2, use_other_options);
	walk("elimination", 3, 2, use_other_options);
}
END_TEST

RUN_TESTS(NULL, every_game_keeps_the_rules_in_every_state)
