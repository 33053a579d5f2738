#include <string.h>

#include "core/cabinet/history.h"
#include "core/cabinet/till.h"

/* Coin pulses this close together share one recent entry, since one coin may be many pulses. */
#define SAME_COIN SECONDS(2)

static void note(const struct till *till, struct records *records, enum entry_kind kind,
		 int64_t amount, int64_t detail)
{
	recent_add(&records->recent, (struct entry){ kind, till->minute, amount, detail });
}

void till_open(const struct till *till, struct records *stored, bool has_price)
{
	if (!stored->periods.is_open) {
		stored->periods.is_open = true;
		stored->periods.opened_at = till->minute;
	}
	till_refund(till, stored, REFUND_POWER_CUT);
	if (has_price)
		note(till, stored, ENTRY_POWER_ON, stored->credits, 0);
}

void till_restored(const struct till *till, struct records *records, const struct records *result)
{
	bool is_undo = result->restores < records->restores;
	bool has_changed = result->restores != records->restores;

	*records = *result;
	if (has_changed)
		note(till, records, is_undo ? ENTRY_UNDO : ENTRY_RESTORE, till_credits(records), 0);
}

static void give_credits(const struct till *till, struct records *records, int64_t credits)
{
	records->credits += credits;
	records->counts.meters.given += credits;
	records->day[0].free_credits += credits;
	note(till, records, ENTRY_CREDITS_GIVEN, credits, 0);
}

void till_coin(struct till *till, struct records *records, int price, bool real, usec_t now)
{
	struct meters *meters = &records->counts.meters;

	if (!real) {
		meters->socket_coins++;
		if (price)
			give_credits(till, records, 1);
		return;
	}
	records->credits += price > 0;
	records->day[0].coins++;
	meters->coins++;
	/* In free play a coin gives no credit, so it is booked as removed at once. */
	meters->removed += !price;
	if (now >= till->same_coin_until || records->recent.kind[0] != ENTRY_COINS)
		note(till, records, ENTRY_COINS, 0, 0);
	records->recent.amount[0]++;
	till->same_coin_until = now + SAME_COIN;
}

void till_set_credits(const struct till *till, struct records *records, int64_t held)
{
	struct meters *meters = &records->counts.meters;
	int64_t change = held - till_credits(records);

	if (change > 0) {
		meters->credits_added += change;
		give_credits(till, records, change);
	} else if (change < 0) {
		records->credits += change;
		meters->credits_removed -= change;
		meters->removed -= change;
		note(till, records, ENTRY_CREDITS_REMOVED, -change, 0);
	}
}

void till_refund(const struct till *till, struct records *records, enum refund_cause cause)
{
	if (!records->overrides.reserved)
		return;
	records->counts.meters.refunds++;
	note(till, records, ENTRY_REFUND, records->overrides.reserved, cause);
	records->overrides.reserved = 0;
}

void till_charge(const struct till *till, struct records *records, int game, const char *preset,
		 int score, int tickets)
{
	struct meters *meters = &records->counts.meters;
	int64_t price = records->overrides.reserved;
	struct day_row row = { .game = game, .score.credits_spent = price };

	strcpy(row.preset, preset);
	records->overrides.reserved = 0;
	records->credits -= price;
	records->tickets_owed += tickets;
	records->counts.game[game].credits_spent += price;
	history_add(records, &row);
	meters->paid_games++;
	meters->spent += price;
	meters->tickets_earned += tickets;
	recent_add(&records->recent,
		   (struct entry){ ENTRY_GAME, till->minute, price, score, tickets });
}

void till_set_tickets(const struct till *till, struct records *records, int64_t owed)
{
	int64_t added = MAX(owed - records->tickets_owed, 0),
		by_hand = MAX(records->tickets_owed - owed, 0);

	records->counts.meters.tickets_added += added;
	records->counts.meters.tickets_by_hand += by_hand;
	records->tickets_owed = owed;
	if (added || by_hand)
		note(till, records, added ? ENTRY_TICKETS_ADDED : ENTRY_TICKETS_BY_HAND,
		     added + by_hand, 0);
}

void till_ticket_paid(struct records *records)
{
	records->tickets_owed--;
	records->counts.meters.tickets_paid++;
}

void till_collect(const struct till *till, struct records *records)
{
	struct meters *meters = &records->counts.meters;

	note(till, records, ENTRY_COLLECTION, meters->coins - records->periods.start.coins,
	     period_number(meters));
	period_close(&records->periods, meters, records->tickets_owed, till->minute);
}
