/* Which preset is in force, and what a game keeps when that changes. */
#include "tests/core/rig.h"

#define MONDAY 20899
#define AT(day, hour, minute) ((MONDAY + (day)) * MINUTES_A_DAY + (hour)*60 + (minute))

static int kids, happy, duel;

static void three_presets(void)
{
	default_rules();
	rules.coins_per_game = 3;
	rules.tickets.per_round = 1;
	set("classic", "lives", 1);
	set("classic", "steps", 2);
	kids = add_preset("kids");
	set("classic", "steps", 4);
	rules.games.item[0] = (uint8_t)id_of("extend");
	duel = add_preset("duel");
	rules.games.item[0] = (uint8_t)id_of("classic");
	rules.coins_per_game = 1;
	rules.tickets.per_round = 10;
	happy = add_preset("happy");
	presets.hours[happy] = (struct opening){ true, 1, { { 17 * 60, 19 * 60 } } };
	presets.days[happy] = BIT(0) | BIT(1);
	rules.coins_per_game = 3;
	rules.tickets.per_round = 1;
	boot();
	send(EVENT_CREDITS, 30);
}

static int preset_at(int minute)
{
	send(EVENT_CLOCK, minute);
	return cabinet.status.preset;
}

static void finish(int rounds)
{
	play_rounds(rounds);
	wait_for_phase(PHASE_IDLE);
	wait_for(SECONDS(2));
}

START_TEST(a_game_keeps_its_rules_its_price_and_its_tickets)
{
	preset_at(AT(0, 16, 59));
	act(CONTROL_START);
	play_rounds(1);
	ck_assert(preset_at(AT(0, 17, 0)) == happy && heard(NOTICE_PRESET));
	ck_assert_int_eq(cabinet.status.coins_per_game, 1);
	finish(3);
	ck_assert(cabinet.status.credits == 27 && cabinet.status.tickets_owed == 4);
	ck_assert_str_eq(cabinet.status.result.preset, NORMAL);
	act(CONTROL_START);
	send(EVENT_PRESET, kids);
	ck_assert_int_eq(cabinet.status.rounds, 4);
	finish(4);
	ck_assert(cabinet.status.credits == 26 && cabinet.status.tickets_owed == 44);
	ck_assert_int_eq(cabinet.status.rounds, 2);
}
END_TEST

START_TEST(a_choice_outlasts_a_reset_and_a_power_cut_but_not_its_preset)
{
	send(EVENT_PRESET, duel);
	act(CONTROL_RESET);
	boot();
	ck_assert(cabinet.status.preset == duel && cabinet.status.game == id_of("extend"));
	presets.id[duel]++;
	send(EVENT_RULES, 0);
	ck_assert(!cabinet.status.preset && cabinet.status.game == id_of("classic"));
	presets.id[duel]--;
	send(EVENT_RULES, 0);
	ck_assert_int_eq(cabinet.status.preset, 0);
}
END_TEST

START_TEST(hours_bring_a_preset_and_then_the_earlier_choice_returns)
{
	send(EVENT_PRESET, kids);
	send(EVENT_CLOCK_NO_ZONE, AT(0, 18, 0));
	ck_assert_int_eq(cabinet.status.preset, kids);
	ck_assert(preset_at(AT(0, 17, 0)) == happy && cabinet.status.preset_until == AT(0, 19, 0));
	ck_assert(preset_at(AT(0, 19, 0)) == kids && !cabinet.status.preset_until);
	ck_assert(preset_at(AT(1, 18, 0)) == happy && preset_at(AT(2, 18, 0)) == kids);
}
END_TEST

START_TEST(a_command_during_the_hours_wins_until_they_end)
{
	send(EVENT_PRESET, kids);
	preset_at(AT(0, 17, 30));
	send(EVENT_PRESET, 0);
	boot();
	ck_assert(!preset_at(AT(0, 18, 59)) && preset_at(AT(0, 19, 0)) == kids);
	preset_at(AT(0, 18, 0));
	send(EVENT_PRESET, duel);
	/* The cabinet is off until the next day's hours. */
	ck_assert_int_eq(preset_at(AT(1, 18, 0)), happy);
}
END_TEST

START_TEST(a_pad_chooses_its_preset_for_one_game_and_at_the_price_in_force)
{
	presets.of_pad[0] = (uint8_t)kids;
	presets.of_pad[1] = (uint8_t)duel;
	preset_at(AT(0, 17, 0));
	tap(1);
	finish(2);
	ck_assert(cabinet.status.credits == 29 && cabinet.status.result.verdict == VERDICT_WON);
	ck_assert_str_eq(cabinet.status.result.preset, "happy + kids");
	ck_assert_str_eq(cabinet.status.result.scoreboard, "kids");
	ck_assert(cabinet.status.rounds == 4 && !cabinet.status.best);
	tap(2);
	ck_assert_int_eq(cabinet.status.game, id_of("extend"));
	send(EVENT_INTERRUPT, 0);
	ck_assert(cabinet.status.game == id_of("classic") &&
		  cabinet.status.result.game == id_of("extend"));
	send(EVENT_CREDITS, 0);
	wait_for(SECONDS(2));
	ck_assert(tap(1) == IGNORED_NO_CREDIT && cabinet.status.rounds == 4);
}
END_TEST

START_TEST(only_a_preset_that_changes_the_rules_has_its_own_scores)
{
	int64_t spread[MAX_STEPS + 1];

	send(EVENT_PRESET, happy);
	act(CONTROL_START);
	finish(4);
	send(EVENT_PRESET, kids);
	ck_assert_int_eq(cabinet.status.best, 0);
	act(CONTROL_START);
	finish(2);
	ck_assert(cabinet.status.result.best == BEST_EVER && best_of("classic") == 4);
	records_spread(&cabinet.records, 0, "kids", spread);
	ck_assert(spread[2] == 1 && !spread[4] && !cabinet.records.counts.game[0].scores[2]);
	ck_assert_str_eq(cabinet.records.day[0].row[0].preset, "happy");
	ck_assert_int_eq(cabinet.records.day[0].row[1].score.credits_spent, 3);
	send(EVENT_CLEAR_SCORES, kids);
	ck_assert(!cabinet.status.best && best_of("classic") == 4);
}
END_TEST

START_TEST(a_restarted_game_is_counted_under_its_own_rules)
{
	rules.coins_per_game = 0;
	act(CONTROL_START);
	play_rounds(3);
	send(EVENT_PRESET, kids);
	act(CONTROL_START);
	ck_assert(best_of("classic") == 3 && cabinet.status.rounds == 2 && !cabinet.status.best);
	ck_assert_int_eq(cabinet.status.credits, 27);
}
END_TEST

START_TEST(a_free_game_of_several_starts_stays_free)
{
	offer("grid");
	rules.coins_per_game = 2;
	add_preset("paid");
	rules.coins_per_game = 0;
	boot();
	act(CONTROL_START);
	send(EVENT_PRESET, 1);
	ck_assert_int_eq(act(CONTROL_START), ACCEPTED);
	ck_assert(game_in_progress(&cabinet.game) && !cabinet.records.overrides.reserved);
}
END_TEST

START_TEST(a_code_lock_changes_at_once_unless_a_code_is_being_entered)
{
	offer("code");
	set("code", "resume", true);
	*(struct numbers *)setting("code", "stage2") = (struct numbers){ 0 };
	add_preset("kids");
	*(struct numbers *)setting("code", "stage2") = (struct numbers){ 1, { 3 } };
	boot();
	tap_all("33");
	wait_for(SECONDS(3));
	send(EVENT_PRESET, 1);
	ck_assert_int_eq(cabinet.status.rounds, 1);
	send(EVENT_PRESET, 0);
	wait_for(SECONDS(2));
	tap_all("21");
	wait_for(SECONDS(2));
	send(EVENT_PRESET, 1);
	ck_assert(cabinet.status.rounds == 2 && cabinet.status.round == 2);
	send(EVENT_INTERRUPT, 0);
	ck_assert_int_eq(cabinet.status.resume_round, 0);
	boot();
	send(EVENT_PRESET, 0);
	ck_assert_int_eq(cabinet.status.resume_round, 2);
}
END_TEST

START_TEST(a_day_that_is_full_of_presets_goes_on_in_a_new_part)
{
	struct day_row row = { "a", .score.plays = 1 };

	send(EVENT_CLOCK, AT(0, 12, 0));
	for (; row.preset[0] <= 'a' + DAY_ROWS; row.preset[0]++)
		history_add(&cabinet.records, &row);
	ck_assert(cabinet.records.day[0].date == MONDAY && cabinet.records.day[1].date == MONDAY);
	ck_assert(plays_of(cabinet.records.day[0].game) == 1 &&
		  plays_of(cabinet.records.day[1].game) == DAY_ROWS);
}
END_TEST

RUN_TESTS(three_presets, a_game_keeps_its_rules_its_price_and_its_tickets,
	  a_choice_outlasts_a_reset_and_a_power_cut_but_not_its_preset,
	  hours_bring_a_preset_and_then_the_earlier_choice_returns,
	  a_command_during_the_hours_wins_until_they_end,
	  a_pad_chooses_its_preset_for_one_game_and_at_the_price_in_force,
	  only_a_preset_that_changes_the_rules_has_its_own_scores,
	  a_restarted_game_is_counted_under_its_own_rules, a_free_game_of_several_starts_stays_free,
	  a_code_lock_changes_at_once_unless_a_code_is_being_entered,
	  a_day_that_is_full_of_presets_goes_on_in_a_new_part)
