/*
 * Two cabinets, whose cards die and are replaced, restore each other's backups and undo that. Each
 * card's reports are compared with a plain list of what happened. SEED=N and STEPS=N choose a run.
 */
#include <stdlib.h>
#include <unistd.h>

#include "core/games/random.h"
#include "records/restoring.h"
#include "tests/config/reader.h"
#include "tests/daemon/card.h"

#define MOST_STEPS 4000
#define FIRST_DATE 20900
#define TOP_SCORE 3
#define hold(condition, rule) require(condition, "%s; SEED=%d, step %d", rule, seed, step)

static const char settings[] = "[cabinet]\ncoins_per_game = 1\n[controls]\ncoin = 20\n"
			       "[tickets]\nper_round = 1\n[classic]\nsteps = 3\nlives = 1\n";

struct figures {
	int64_t coins, free_credits, plays, tickets, scores[TOP_SCORE + 1];
};

/* A set of steps, or of cards. A card has the number of the step that made it. */
struct set {
	bool has[MOST_STEPS];
};

/* What happened in each step */
static struct {
	int card, date;
	struct figures figures;
	bool is_collection, is_clear;
	struct set *covers; /* for those two: the steps that its card knew of */
} steps[MOST_STEPS];

/* What a card, or a backup, should know */
struct knowledge {
	int card, restored_at;
	struct set steps, cards, collected, cleared;
	int64_t credits, tickets_owed; /* in an undo step: what the restore added */
};

static struct cabinet_model {
	struct card card;
	struct knowledge known, undo[UNDO_STEPS];
	int undo_count;
} models[2];

static struct {
	int fd;
	struct knowledge known;
} backups[40];

static int seed, step, date, backup_count, restores, undos, most_undos;
static uint64_t dice;
static usec_t now;

static int chance(int bound)
{
	return random_below(&dice, bound);
}

static void tell(struct card *card, enum event_type type, int value)
{
	cabinet_handle(&card->cabinet,
		       &(struct event){ type, value, now, cabinet_deadline(&card->cabinet),
					&card->report.loaded });
	cabinet_notices(&card->cabinet);
}

static void pass(struct card *card, usec_t duration)
{
	usec_t end = now + duration;

	while (cabinet_deadline(&card->cabinet).at <= end) {
		now = MAX(now, cabinet_deadline(&card->cabinet).at);
		tell(card, EVENT_TIMER, 0);
	}
	now = end;
}

static void save(struct card *card)
{
	card_post(card);
	now += SECONDS(1);
	card_save(card, now);
}

static void touch(struct card *card, int button)
{
	tell(card, EVENT_PRESS, button);
	pass(card, MS(50));
	tell(card, EVENT_RELEASE, button);
	pass(card, MS(50));
}

static void power_on(struct card *card)
{
	static int64_t runs;

	card_power_on(card);
	cabinet_init(&card->cabinet, &book, dice, ++runs * MOST_STEPS, now);
	card_save(card, now);
	tell(card, EVENT_CLOCK, date * MINUTES_A_DAY);
	tell(card, EVENT_RECORDS, RECORDS_READY);
	pass(card, SECONDS(3));
}

static void fit_new_card(struct cabinet_model *model, int number)
{
	card_create(&model->card);
	power_on(&model->card);
	model->known = (struct knowledge){ number };
	model->known.cards.has[number] = true;
	model->undo_count = 0;
}

static void play(struct cabinet_model *model)
{
	struct card *card = &model->card;
	const struct game *game = &card->cabinet.game;
	int score = chance(TOP_SCORE + 1);

	touch(card, BUTTON(CONTROL_START));
	while (game_in_progress(game)) {
		if (game->phase != PHASE_RESPONSE)
			pass(card, MS(200));
		else
			touch(card, (game_wanted(game) + (game->completed == score)) % 4);
	}
	pass(card, SECONDS(6));
	steps[step].figures = (struct figures){ .plays = 1, .tickets = score };
	steps[step].figures.scores[score] = 1;
	model->known.credits--;
	model->known.tickets_owed += score;
}

static void mark(struct cabinet_model *model, enum event_type type)
{
	tell(&model->card, type, 0);
	steps[step].is_collection = type == EVENT_COLLECT;
	steps[step].is_clear = type == EVENT_CLEAR_STATS;
	steps[step].covers = malloc(sizeof(struct set));
	*steps[step].covers = model->known.steps;
	*(type == EVENT_COLLECT ? &model->known.collected : &model->known.cleared) =
		model->known.steps;
}

static void back_up(const struct cabinet_model *model)
{
	int place = backup_count < LENGTH(backups) ? backup_count++ : chance(LENGTH(backups));

	if (backups[place].fd)
		close(backups[place].fd);
	backups[place].fd = card_back_up(&model->card);
	backups[place].known = model->known;
}

/* Returns false if the power is cut before the result is saved. */
static bool carry_out(struct card *card, int64_t id, int fd)
{
	int fate = chance(8);

	card_prepare(card, id, fd, now);
	if (fate > 0)
		card_apply(card, now);
	if (fate > 1) {
		save(card);
		return true;
	}
	card_cut_power(card);
	power_on(card);
	return false;
}

static void restore(struct cabinet_model *model)
{
	int which = chance(backup_count);
	const struct knowledge *backup = &backups[which].known;
	const struct records *records = &model->card.cabinet.records;
	struct knowledge *known = &model->known, before = *known;
	bool brings_steps = false, shares_a_card = false;

	if (!carry_out(&model->card, step + 2, dup(backups[which].fd)))
		return;
	for (int each = 0; each <= step; each++) {
		brings_steps |=
			backup->steps.has[each] && !known->steps.has[each] && !steps[each].is_clear;
		shares_a_card |= backup->cards.has[each] && known->cards.has[each];
	}
	before.credits = records->credits - known->credits;
	before.tickets_owed = records->tickets_owed - known->tickets_owed;
	if (known->cards.has[backup->card])
		hold(!before.credits && !before.tickets_owed, "a known card's balances were added");
	else if (!shares_a_card)
		hold(before.credits == backup->credits &&
			     before.tickets_owed == backup->tickets_owed,
		     "a new card's balances were not added");
	hold(before.credits >= 0 && before.credits <= backup->credits, "credits came from nowhere");
	known->credits = records->credits;
	known->tickets_owed = records->tickets_owed;
	if (card_last_restore(&model->card) != step + 2) {
		hold(!brings_steps, "a restore cannot be undone");
		return;
	}
	for (int each = 0; each <= step; each++) {
		known->steps.has[each] |= backup->steps.has[each];
		known->cards.has[each] |= backup->cards.has[each];
		known->collected.has[each] |= backup->collected.has[each];
		known->cleared.has[each] |= backup->cleared.has[each];
	}
	before.restored_at = step;
	memmove(model->undo + 1, model->undo, (UNDO_STEPS - 1) * sizeof(before));
	model->undo[0] = before;
	model->undo_count = MIN(model->undo_count + 1, UNDO_STEPS);
	most_undos = MAX(most_undos, model->undo_count);
	restores++;
}

static void undo(struct cabinet_model *model)
{
	struct knowledge *known = &model->known;
	const struct knowledge *before = &model->undo[0];
	int64_t id = card_last_restore(&model->card);

	hold(!id == !model->undo_count, "the wrong number of restores can be undone");
	if (!id || !carry_out(&model->card, -id, -1))
		return;
	for (int each = 0; each < step; each++)
		known->steps.has[each] &=
			before->steps.has[each] || steps[each].card == known->card;
	known->collected = before->collected;
	known->cleared = before->cleared;
	/* The card's own collections and clears since then cover only what is left. */
	for (int each = before->restored_at; each < step; each++) {
		struct set *set = steps[each].is_collection ? &known->collected : &known->cleared;

		if (!steps[each].covers || steps[each].card != known->card)
			continue;
		for (int covered = 0; covered < each; covered++)
			set->has[covered] |=
				steps[each].covers->has[covered] && known->steps.has[covered];
	}
	known->cards = before->cards;
	known->credits = MAX(known->credits - before->credits, 0);
	known->tickets_owed = MAX(known->tickets_owed - before->tickets_owed, 0);
	memmove(model->undo, model->undo + 1, (UNDO_STEPS - 1) * sizeof(*before));
	model->undo_count--;
	undos++;
}

static void add(struct figures *sum, const struct figures *more)
{
	sum->coins += more->coins;
	sum->free_credits += more->free_credits;
	sum->plays += more->plays;
	sum->tickets += more->tickets;
	for (int score = 0; score <= TOP_SCORE; score++)
		sum->scores[score] += more->scores[score];
}

static struct figures figures_of(int64_t coins, int64_t free_credits, const struct score *game)
{
	struct figures figures = { coins, free_credits, game->plays, game->points };

	memcpy(figures.scores, game->scores, sizeof(figures.scores));
	return figures;
}

static bool note_day(void *by_date, const struct day *day)
{
	((struct figures *)by_date)[day->date - FIRST_DATE] =
		figures_of(day->coins, day->free_credits, day->game);
	return true;
}

static void check_history(const struct card *card, const struct figures *by_date)
{
	static struct figures found[MOST_STEPS];
	struct reader reader;

	memset(found, 0, sizeof(found));
	card_read(card, &reader);
	hold(reader_sum(&reader, ALL_DATES, UNIT_DAY, note_day, found),
	     "the history is unreadable");
	hold(same_bytes(found, by_date, sizeof(found)), "the days are not what happened");
	hold(reader_survey(&reader).coins == card->cabinet.records.counts.meters.coins,
	     "the history says that it lacks coins");
	reader_close(&reader);
}

static void check_periods(const struct records *records, const struct figures *all,
			  const struct figures *open)
{
	const struct meters *meters = &records->counts.meters;
	int64_t figure[PERIOD_FIGURES], coins = 0;

	for (int age = 0; period_get(&records->periods, meters, 0, age, figure); age++) {
		hold(age || (figure[PERIOD_COINS] == open->coins &&
			     figure[PERIOD_FREE_CREDITS] == open->free_credits &&
			     figure[PERIOD_PAID_GAMES] == open->plays &&
			     figure[PERIOD_TICKETS_EARNED] == open->tickets),
		     "the open period is not what happened");
		coins += figure[PERIOD_COINS];
	}
	hold(meters->collections > KEPT_PERIODS ? coins <= all->coins : coins == all->coins,
	     "the periods do not add up");
}

static void expect_counts(const struct counts *counts, const struct figures *wanted,
			  const char *rule)
{
	struct figures found = figures_of(counts->meters.coins, counts->meters.given, counts->game);

	hold(same_bytes(&found, wanted, sizeof(found)) &&
		     counts->meters.paid_games == wanted->plays &&
		     counts->meters.tickets_earned == wanted->tickets,
	     rule);
}

static void check(const struct cabinet_model *model)
{
	static struct figures by_date[MOST_STEPS];
	const struct records *records = &model->card.cabinet.records;
	const struct meters *meters = &records->counts.meters;
	const bool *known = model->known.steps.has;
	struct figures all = { 0 }, open = { 0 }, uncleared = { 0 };
	const bool *collected = model->known.collected.has, *cleared = model->known.cleared.has;
	int64_t collections = 0;
	struct counts stats;

	memset(by_date, 0, sizeof(by_date));
	for (int each = step; each >= 0; each--) {
		if (!known[each])
			continue;
		collections += steps[each].is_collection;
		add(&all, &steps[each].figures);
		add(&by_date[steps[each].date - FIRST_DATE], &steps[each].figures);
		add(&open, collected[each] ? &(struct figures){ 0 } : &steps[each].figures);
		add(&uncleared, cleared[each] ? &(struct figures){ 0 } : &steps[each].figures);
	}
	records_stats(records, &stats);
	expect_counts(&records->counts, &all, "the books are not what happened");
	expect_counts(&stats, &uncleared, "the statistics are not what happened");
	for (int score = 1; score <= TOP_SCORE; score++) {
		int best = scoreboards_top(&records->scoreboards, 0, NORMAL, TOP_EVER, 0)
				   .place[0]
				   .score;

		hold(!uncleared.scores[score] || best >= score, "a best is lost");
		hold(all.scores[score] || best != score, "a best is made up");
	}
	hold(records->credits == model->known.credits && meters_credits(meters) == records->credits,
	     "the credits are wrong");
	hold(records->tickets_owed == model->known.tickets_owed &&
		     meters_tickets(meters) == records->tickets_owed,
	     "the tickets owed are wrong");
	hold(meters->collections == collections, "a collection is lost or doubled");
	check_periods(records, &all, &open);
	check_history(&model->card, by_date);
}

/* Does something that a card counts. */
static void count(struct cabinet_model *model)
{
	int action = chance(20);

	if (action < 8 && model->known.credits) {
		play(model);
	} else if (action < 14) {
		touch(&model->card, BUTTON(CONTROL_COIN));
		steps[step].figures.coins = 1;
		model->known.credits++;
	} else if (action < 16) {
		tell(&model->card, EVENT_ACTION, CONTROL_COIN);
		steps[step].figures.free_credits = 1;
		model->known.credits++;
	} else {
		mark(model, action < 19 ? EVENT_COLLECT : EVENT_CLEAR_STATS);
	}
	model->known.steps.has[step] = true;
}

static void take_step(struct cabinet_model *model)
{
	int action = chance(100);

	date += !chance(10);
	pass(&model->card, SECONDS(1));
	tell(&model->card, EVENT_CLOCK, date * MINUTES_A_DAY + step % MINUTES_A_DAY);
	save(&model->card);
	steps[step].card = model->known.card;
	steps[step].date = date;
	if (action < 2) {
		card_destroy(&model->card);
		fit_new_card(model, step);
	} else if (action < 6) {
		card_cut_power(&model->card);
		power_on(&model->card);
	} else if (action < 16) {
		back_up(model);
	} else if (action < 34 && backup_count) {
		restore(model);
	} else if (action < 40) {
		undo(model);
	} else {
		count(model);
	}
	save(&model->card);
	check(model);
}

START_TEST(every_report_agrees_with_what_happened)
{
	int step_count = MIN(from_environment("STEPS", 400), MOST_STEPS);

	dice = (uint64_t)(seed = from_environment("SEED", 1));
	date = FIRST_DATE;
	ck_assert(read_text(settings));
	for (step = 0; step < LENGTH(models); step++)
		fit_new_card(&models[step], step);
	for (; step < step_count; step++)
		take_step(&models[chance(LENGTH(models))]);
	hold(restores > 10 && undos > 3 && most_undos > 2, "too little happened");
	for (int i = 0; i < LENGTH(models); i++)
		card_destroy(&models[i].card);
}
END_TEST

RUN_TESTS(NULL, every_report_agrees_with_what_happened)
