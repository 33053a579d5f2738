/*
 * A paid cabinet's year, on the core and the real storage code: visitors, cheats, opening hours,
 * clock changes, a power cut each day, jammed buttons, empty rolls, reloads, staff at the service
 * pages, restores and `stats clear`. What goes in and out is counted from outside. It runs a week
 * that holds a clock change; DAYS=N and SEED=N choose another.
 */
#include <stdlib.h>

#include "core/games/random.h"
#include "daemon/calendar.h"
#include "tests/config/reader.h"
#include "tests/daemon/card.h"

#define BEGINNING 1805846400 /* 24 March 2027 */
#define PRICE 2
#define MINUTE SECONDS(60)
#define hold(condition, rule)                                                                      \
	require(condition, "%s; SEED=%d, day %d", rule, seed, (int)(now / DAY))

static const char settings[] =
	"[cabinet]\ncoins_per_game = 2\npad_starts = no\n"
	"[controls]\ncoin = 20\nreset = 21\n"
	"[tickets]\nmotor = 19\nnotch = 18\nper_round = 1\nper_win = 3\n"
	"[classic]\nsteps = 4\nlives = 2\ntimeout = 5s\n"
	"[hours]\nopen = 10:00-18:00\nmonday = closed\nsaturday = 17:00-01:30\n";

static struct tally {
	int64_t coins, charged, plays, earned, paid;
	int64_t given, removed, refunds, by_hand, collections;
} seen, before_last_seconds, lost;

/* What had been seen at each collection. Item 0 is the opening of the books. */
static struct tally collected[2000];

static int seed, roll;
static uint64_t dice;
static usec_t now, cut_at, quiet_since;
static int64_t cuts, empty_rolls;
static bool pressed;
static struct card card;
static struct calendar calendar;
static int backup;
static int64_t restores, long_days;

static int chance(int bound)
{
	return random_below(&dice, bound);
}

static void count(const struct notice *notice, bool jammed)
{
	bool ended = notice->type == NOTICE_WON || notice->type == NOTICE_LOST;
	bool over = ended || notice->type == NOTICE_INTERRUPTED;

	pressed = notice->type == NOTICE_PRESS || (pressed && notice->type != NOTICE_STARTED);
	seen.coins += notice->type == NOTICE_COIN;
	seen.charged += over && (pressed || !jammed);
	seen.refunds += over && !pressed && jammed;
	seen.plays += over && pressed;
	seen.earned += ended && pressed ? notice->value + 3 * (notice->type == NOTICE_WON) : 0;
}

static void send(enum event_type type, int value, struct deadline deadline)
{
	const struct notices *notices;

	if (now - quiet_since > SECONDS(2))
		before_last_seconds = seen;
	cabinet_handle(&card.cabinet,
		       &(struct event){ type, value, now, deadline, &card.report.loaded });
	notices = cabinet_notices(&card.cabinet);
	for (int i = 0; i < notices->count; i++)
		count(&notices->item[i], card.cabinet.status.stuck & PADS);
	if (card_post(&card))
		card.saver.due = quiet_since = now;
}

#define TELL(type, value) send(type, value, (struct deadline){ 0 })

/* As the daemon's loop and its storage thread do. The checks of an idle disk are left out. */
static void save(void)
{
	card_save(&card, now);
	card.saver.due = card.saver.due >= now + DEVICE_CHECK ? NEVER : card.saver.due;
	TELL(EVENT_STORED, (int)card.report.safe_debt);
}

static void read_clock(void)
{
	TELL(EVENT_CLOCK, calendar_minute(BEGINNING + now / SECONDS(1)));
}

static void power_on(void)
{
	card_power_on(&card);
	cabinet_init(&card.cabinet, &book, dice, 1 + ++cuts * 1000, now);
	read_clock();
	save();
	TELL(EVENT_RECORDS, (int)card.report.state);
	cut_at = (now / DAY + 1) * DAY + MS(chance(86400000));
}

static struct tally recorded(void)
{
	const struct records *records = &card.cabinet.records;
	const struct meters *meters = &records->counts.meters;

	hold(meters->spent == PRICE * meters->paid_games, "a part of a price was charged");
	hold(!meters->opening && meters->coins + meters->given ==
					 records->credits + meters->spent + meters->removed,
	     "the books do not balance");
	hold(!meters->tickets_added && meters_tickets(meters) == records->tickets_owed,
	     "the tickets do not add up");
	return (struct tally){ .coins = meters->coins,
			       .charged = meters->paid_games,
			       .plays = records->counts.game[0].plays,
			       .earned = meters->tickets_earned,
			       .paid = meters->tickets_paid,
			       .given = meters->given,
			       .removed = meters->removed,
			       .refunds = meters->refunds,
			       .by_hand = meters->tickets_by_hand,
			       .collections = meters->collections };
}

/* Each period that is kept holds what was seen between its two collections. */
static void check_periods(void)
{
	const struct records *records = &card.cabinet.records;
	const struct tally *to = &seen;
	int64_t figure[PERIOD_FIGURES];

	for (int age = 0; age <= MIN(seen.collections, KEPT_PERIODS); age++) {
		const struct tally *from = &collected[seen.collections - age];

		hold(period_get(&records->periods, &records->counts.meters, 0, age, figure),
		     "a period is missing");
		hold(figure[PERIOD_COINS] == to->coins - from->coins &&
			     figure[PERIOD_FREE_CREDITS] == to->given - from->given &&
			     figure[PERIOD_PAID_GAMES] == to->charged - from->charged &&
			     figure[PERIOD_REFUNDS] == to->refunds - from->refunds &&
			     figure[PERIOD_TICKETS_EARNED] == to->earned - from->earned &&
			     figure[PERIOD_TICKETS_PAID] == to->paid - from->paid &&
			     figure[PERIOD_TICKETS_BY_HAND] == to->by_hand - from->by_hand,
		     "a period is not what happened");
		to = from;
	}
}

/* Only what happened in its last moments may be lost. */
static void cut_the_power(void)
{
	struct tally old = before_last_seconds, found;

	card_cut_power(&card);
	now += SECONDS(chance(600));
	power_on();
	found = recorded();
	hold(found.coins >= old.coins && found.plays >= old.plays && found.earned >= old.earned &&
		     found.given >= old.given && found.by_hand >= old.by_hand &&
		     found.collections >= old.collections,
	     "the power cut lost something old");
	hold(found.refunds - seen.refunds <= 1, "the power cut refunded more than one game");
	hold(seen.paid - found.paid <= 1, "more than one ticket will be paid twice");
	lost.coins += seen.coins - found.coins;
	lost.paid += seen.paid - found.paid;
	seen = found;
}

static void pass(usec_t duration)
{
	for (usec_t end = now + duration, minute = (now / MINUTE + 1) * MINUTE; now < end;) {
		struct deadline deadline = cabinet_deadline(&card.cabinet);

		now = MAX(now,
			  MIN(MIN(MIN(end, minute), cut_at), MIN(deadline.at, card.saver.due)));
		if (now >= cut_at) {
			cut_the_power();
		} else if (now >= minute) {
			minute = (now / MINUTE + 1) * MINUTE;
			read_clock();
		} else if (now >= card.saver.due) {
			save();
		} else if (now >= deadline.at) {
			send(EVENT_TIMER, 0, deadline);
		}
	}
}

static void touch(int button, usec_t held)
{
	TELL(EVENT_PRESS, button);
	pass(held);
	TELL(EVENT_RELEASE, button);
	pass(MS(100));
}

static void run_dispenser(void)
{
	for (pass(MS(100)); roll && (card.cabinet.frame.lit & BIT(OUTPUT_MOTOR)); roll--) {
		seen.paid++;
		touch(BUTTON(CONTROL_NOTCH), MS(150));
	}
}

static void visit(void)
{
	const struct game *game = &card.cabinet.game;

	/* Every other cut is moved into a visit, where it can do harm. */
	if (cuts % 2 && cut_at < now + SECONDS(7200))
		cut_at = now + MS(chance(25000));
	for (int coins = chance(4); coins && (card.cabinet.frame.lit & BIT(OUTPUT_COIN_ACCEPT));
	     coins--)
		touch(BUTTON(CONTROL_COIN), MS(30));
	touch(BUTTON(CONTROL_START), MS(80));
	while (game_in_progress(game)) {
		int whim = chance(100);

		if (whim == 0)
			touch(chance(4), SECONDS(9 + chance(300)));
		else if (whim < 6)
			touch(whim < 3 ? BUTTON(CONTROL_START) : chance(4), MS(50));
		else if (whim < 9 || game->phase != PHASE_RESPONSE)
			pass(MS(whim < 9 ? 6000 : 500));
		else
			touch(game_wanted(game), MS(120));
	}
	run_dispenser();
}

/* Makes the change of service page t7, t8 or t9 on the buttons, unless the power is cut. */
static void use_staff_page(int page)
{
	int64_t owed = card.cabinet.status.tickets_owed;

	TELL(EVENT_SERVICE, true);
	pass(SECONDS(1));
	for (int open = 1; open <= page && card.cabinet.status.mode == MODE_SERVICE; open++)
		touch(open < page ? BUTTON(CONTROL_START) : 0, MS(80));
	if (card.cabinet.status.mode != MODE_SERVICE)
		return;
	TELL(EVENT_PRESS, 1);
	seen.given += page == 7;
	seen.by_hand += page == 8 ? owed : 0;
	if (page == 9) {
		hold(++seen.collections < LENGTH(collected), "too many collections for this test");
		collected[seen.collections] = seen;
	}
	TELL(EVENT_RELEASE, 1);
	pass(SECONDS(2));
	TELL(EVENT_SERVICE, false);
}

/* Restores the backup that was made the last time, which must change nothing, and makes another. */
static void restore_last_backup(void)
{
	cut_at = MAX(cut_at, now + SECONDS(4));
	pass(SECONDS(1));
	if (backup) {
		card_prepare(&card, ++restores, backup, now);
		card_apply(&card, now);
		save();
	}
	pass(SECONDS(1));
	backup = card_back_up(&card);
	hold(!card.cabinet.records.restores, "an older backup changed something");
}

static void tend(void)
{
	int job = chance(300);

	if (job < 3 || (card.cabinet.status.jammed && job < 60))
		use_staff_page(job < 2 ? 7 : 8);
	else if (job == 299)
		use_staff_page(9);
	else if (job == 298)
		TELL(EVENT_CLEAR_STATS, 0);
	else if (job >= 296)
		restore_last_backup();
	if (card.cabinet.status.jammed && !chance(3)) {
		empty_rolls += !roll;
		roll = roll ? roll : 500;
		touch(BUTTON(CONTROL_RESET), MS(100));
	}
	if (cabinet_at_rest(&card.cabinet) && !chance(200))
		TELL(EVENT_RULES, 0);
	run_dispenser();
}

static bool add_day(void *context, const struct day *day)
{
	struct tally *sum = context;

	sum->coins += day->coins;
	sum->plays += day->game[0].plays;
	sum->given += day->free_credits;
	long_days += day->minutes_awake > 390;
	/* Saturday's hours run past midnight, and Monday is closed. */
	hold(day->minutes_awake < 530 && ((day->date + 3) % 7 || !day->coins),
	     "it was awake outside its hours");
	return true;
}

static void check_history(int days)
{
	struct tally sum = { 0 };
	struct reader reader;

	card_read(&card, &reader);
	hold(reader_sum(&reader, ALL_DATES, UNIT_DAY, add_day, &sum), "the history cannot be read");
	hold(sum.coins == seen.coins && sum.plays == seen.plays && sum.given == seen.given,
	     "the history does not add up");
	hold(llabs(long_days - days * 6 / 7) <= 1, "it slept through its hours");
	reader_close(&reader);
}

START_TEST(coins_tickets_and_the_history_add_up)
{
	int days = from_environment("DAYS", 7);

	dice = (uint64_t)(seed = from_environment("SEED", 1));
	ck_assert(read_text(settings));
	calendar_init(&calendar, "GMT0BST,M3.5.0/1,M10.5.0");
	card_create(&card);
	for (power_on(); now < days * DAY; pass(SECONDS(chance(500)))) {
		struct tally stored = recorded();

		hold(same_bytes(&stored, &seen, sizeof(seen)), "the records are not what happened");
		check_periods();
		tend();
		visit();
	}
	card_save(&card, now + SECONDS(1));
	check_history(days);
	hold(empty_rolls && seen.paid && seen.plays > days * INT64_C(30), "too little happened");
	hold(seen.collections && seen.given && seen.by_hand && seen.refunds && restores,
	     "the staff did too little");
	printf("%d days: %lld plays, %lld coins, %lld tickets, %lld empty rolls, %lld collections, "
	       "%lld restores, %lld power cuts, which lost %lld coins and paid %lld tickets "
	       "twice\n",
	       days, (long long)seen.plays, (long long)seen.coins, (long long)seen.paid,
	       (long long)empty_rolls, (long long)seen.collections, (long long)restores,
	       (long long)cuts - 1, (long long)lost.coins, (long long)lost.paid);
	fflush(stdout);
	card_destroy(&card);
}
END_TEST

RUN_TESTS(NULL, coins_tickets_and_the_history_add_up)
