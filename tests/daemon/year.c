/*
 * A paid cabinet's year, on the core and the real storage code: visitors, cheats, opening hours,
 * clock changes, a power cut each day, jammed buttons, empty rolls, reloads, staff at the service
 * pages, restores and `stats clear`. What goes in and out is counted from outside. It runs a week
 * that holds a clock change; DAYS=N and SEED=N choose another.
 */
#include <ftw.h>
#include <stdlib.h>
#include <sys/eventfd.h>

#include "core/cabinet.h"
#include "core/games/random.h"
#include "daemon/calendar.h"
#include "daemon/storage/saver.h"
#include "tests/config/reader.h"
#include "tools/shared/days.h"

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
/* The plays that restores and `stats clear` have taken out of the statistics. */
static int64_t plays_taken_out;

static int seed, roll;
static uint64_t dice;
static usec_t now, cut_at, quiet_since;
static int64_t cuts, empty_rolls;
static bool pressed;
static struct cabinet cabinet;
static struct calendar calendar;
static char folder[] = "/dev/shm/simon-year-XXXXXX";
static struct device saver;
static struct mailbox reports;
static struct saver_report report;
static struct restore *restore;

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
	struct saver_value *kept = saver.value;
	const struct notices *notices;

	if (now - quiet_since > SECONDS(2))
		before_last_seconds = seen;
	cabinet_handle(&cabinet, &(struct event){ type, value, now, deadline, &report.loaded });
	notices = cabinet_notices(&cabinet);
	for (int i = 0; i < notices->count; i++)
		count(&notices->item[i], cabinet.status.stuck & PADS);
	kept->merged = cabinet.records_state == RECORDS_READY;
	if (!same_bytes(&kept->records, &cabinet.records, sizeof(cabinet.records))) {
		kept->records = cabinet.records;
		saver.due = quiet_since = now;
	}
}

#define TELL(type, value) send(type, value, (struct deadline){ 0 })

/* As the daemon's loop and its storage thread do. The checks of an idle disk are left out. */
static void save(void)
{
	device_run(&saver, now);
	hold(saver.health.state == DEVICE_OK, saver.health.text);
	saver.due = saver.due >= now + DEVICE_CHECK ? NEVER : saver.due;
	mailbox_take(&reports, &report);
	TELL(EVENT_STORED, (int)report.safe_debt);
}

static void read_clock(void)
{
	TELL(EVENT_CLOCK, calendar_minute(BEGINNING + now / SECONDS(1)));
}

static void power_on(void)
{
	device_configure(&saver, &(struct saver_settings){ folder, &reports, restore });
	cabinet_init(&cabinet, &config.rules, dice, 1 + ++cuts * 1000, now);
	read_clock();
	save();
	TELL(EVENT_RECORDS, (int)report.state);
	cut_at = (now / DAY + 1) * DAY + MS(chance(86400000));
}

static struct tally recorded(void)
{
	const struct records *records = &cabinet.records;
	const struct meters *meters = &records->meters;

	hold(meters->spent == PRICE * meters->paid_games, "a part of a price was charged");
	hold(!meters->opening && meters->coins + meters->given ==
					 records->credits + meters->spent + meters->removed,
	     "the books do not balance");
	hold(records->tickets_earned ==
		     records->tickets_paid + records->tickets_removed + records->tickets_owed,
	     "the tickets do not add up");
	return (struct tally){ .coins = meters->coins,
			       .charged = meters->paid_games,
			       .plays = records->game[0].plays + plays_taken_out,
			       .earned = meters->tickets_earned,
			       .paid = meters->tickets_paid,
			       .given = meters->given,
			       .removed = meters->removed,
			       .refunds = meters->refunds,
			       .by_hand = meters->tickets_by_hand,
			       .collections = records->periods.number - 1 };
}

/* Each period that is kept holds what was seen between its two collections. */
static void check_periods(void)
{
	const struct records *records = &cabinet.records;
	const struct tally *to = &seen;
	int64_t figure[PERIOD_FIGURES];

	for (int age = 0; age <= MIN(seen.collections, KEPT_PERIODS); age++) {
		const struct tally *from = &collected[seen.collections - age];

		hold(period_get(&records->periods, &records->meters, 0, age, figure),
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

	/* With no value, the saver closes without a last save. */
	*(struct saver_value *)saver.value = (struct saver_value){ 0 };
	device_configure(&saver, NULL);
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
		struct deadline deadline = cabinet_deadline(&cabinet);

		now = MAX(now, MIN(MIN(MIN(end, minute), cut_at), MIN(deadline.at, saver.due)));
		if (now >= cut_at) {
			cut_the_power();
		} else if (now >= minute) {
			minute = (now / MINUTE + 1) * MINUTE;
			read_clock();
		} else if (now >= saver.due) {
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
	for (pass(MS(100)); roll && (cabinet.frame.lit & BIT(OUTPUT_MOTOR)); roll--) {
		seen.paid++;
		touch(BUTTON(CONTROL_NOTCH), MS(150));
	}
}

static void visit(void)
{
	const struct game *game = &cabinet.game;

	/* Every other cut is moved into a visit, where it can do harm. */
	if (cuts % 2 && cut_at < now + SECONDS(7200))
		cut_at = now + MS(chance(25000));
	for (int coins = chance(4); coins && (cabinet.frame.lit & BIT(OUTPUT_COIN_ACCEPT)); coins--)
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
	int64_t owed = cabinet.status.tickets_owed;

	TELL(EVENT_SERVICE, true);
	pass(SECONDS(1));
	for (int open = 1; open <= page && cabinet.status.mode == MODE_SERVICE; open++)
		touch(open < page ? BUTTON(CONTROL_START) : 0, MS(80));
	if (cabinet.status.mode != MODE_SERVICE)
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

/* Sends `stats clear`, or restores the records as they were at power-on. It waits for the save. */
static void replace_statistics(enum event_type type)
{
	int64_t change = type == EVENT_RESTORE ? report.loaded.credits - cabinet.status.credits : 0;

	plays_taken_out = seen.plays - (type == EVENT_RESTORE ? report.loaded.game[0].plays : 0);
	TELL(type, 0);
	seen.given += MAX(change, 0);
	seen.removed += MAX(-change, 0);
	cut_at = MAX(cut_at, now + SECONDS(2));
	pass(SECONDS(1));
}

static void tend(void)
{
	int job = chance(300);

	if (job < 3 || (cabinet.status.jammed && job < 60))
		use_staff_page(job < 2 ? 7 : 8);
	else if (job == 299)
		use_staff_page(9);
	else if (job >= 297)
		replace_statistics(job == 297 ? EVENT_RESTORE : EVENT_CLEAR_STATS);
	if (cabinet.status.jammed && !chance(3)) {
		empty_rolls += !roll;
		roll = roll ? roll : 500;
		touch(BUTTON(CONTROL_RESET), MS(100));
	}
	if (cabinet_at_rest(&cabinet) && !chance(200))
		TELL(EVENT_RULES, 0);
	run_dispenser();
}

static void check_history(int days)
{
	json_t *reply = json_pack("{sb ss}", "ok", true, "folder", folder), *table, *row;
	struct day_reader *history = days_open(reply, (char[PROBLEM_SIZE]){ 0 });
	FILE *text = tmpfile();
	int64_t coins = 0, plays = 0, long_days = 0;
	size_t i;

	hold(days_write(history, TABLE_JSON, text) == 0 && fseek(text, 0, SEEK_SET) == 0,
	     "the history cannot be read");
	table = json_loadf(text, 0, NULL);
	json_array_foreach(json_object_get(table, "days"), i, row) {
		double awake = json_real_value(json_object_get(row, "hours_awake"));

		coins += json_integer_value(json_object_get(row, "coins"));
		plays += json_integer_value(json_object_get(row, "plays"));
		long_days += awake > 6.5;
		hold(awake < 9.8, "it was awake outside its hours");
	}
	hold(coins == seen.coins && plays == seen.plays, "the history does not add up");
	hold(llabs(long_days - days * 6 / 7) <= 1, "it slept through its hours");
	fclose(text);
	day_reader_close(history);
	json_decref(table);
	json_decref(reply);
}

static int remove_entry(const char *path, const struct stat *status, int type, struct FTW *walk)
{
	return remove(path);
}

static int from_environment(const char *name, int usual)
{
	const char *text = getenv(name);

	return text ? (int)strtol(text, NULL, 10) : usual;
}

START_TEST(coins_tickets_and_the_history_add_up)
{
	int days = from_environment("DAYS", 7);

	dice = (uint64_t)(seed = from_environment("SEED", 1));
	ck_assert(read_text(settings) && mkdtemp(folder));
	calendar_init(&calendar);
	calendar_use_zone(&calendar, "GMT0BST,M3.5.0/1,M10.5.0");
	mailbox_init(&reports, sizeof(report), eventfd(0, EFD_NONBLOCK));
	restore = restore_create(reports.wake_fd);
	device_init(&saver, &saver_device, NULL);
	for (power_on(); now < days * DAY; pass(SECONDS(chance(500)))) {
		struct tally stored = recorded();

		hold(same_bytes(&stored, &seen, sizeof(seen)), "the records are not what happened");
		check_periods();
		tend();
		visit();
	}
	device_destroy(&saver);
	check_history(days);
	hold(empty_rolls && seen.paid && seen.plays > days * INT64_C(30), "too little happened");
	hold(seen.collections && seen.given && seen.by_hand && seen.refunds &&
		     cabinet.records.restores,
	     "the staff did too little");
	printf("%d days: %lld plays, %lld coins, %lld tickets, %lld empty rolls, %lld collections, "
	       "%lld restores, %lld power cuts, which lost %lld coins and paid %lld tickets "
	       "twice\n",
	       days, (long long)seen.plays, (long long)seen.coins, (long long)seen.paid,
	       (long long)empty_rolls, (long long)seen.collections,
	       (long long)cabinet.records.restores, (long long)cuts - 1, (long long)lost.coins,
	       (long long)lost.paid);
	fflush(stdout);
	nftw(folder, remove_entry, 2, FTW_DEPTH);
}
END_TEST

RUN_TESTS(NULL, coins_tickets_and_the_history_add_up)
