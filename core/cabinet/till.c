#include "core/cabinet/till.h"

/* Coin pulses this close together share one recent entry, since one coin may be many pulses. */
#define SAME_COIN SECONDS(2)

static void note(const struct till *till, struct records *records, enum entry_kind kind,
		 int64_t amount, int64_t detail)
{
	recent_add(&records->recent, (struct entry){ kind, till->minute, amount, detail });
}

void till_open(const struct till *till, struct records *stored, const struct rules *rules)
{
	const struct meters *meters = &stored->meters;

	if (!stored->periods.number) {
		stored->periods.number = 1;
		stored->periods.opened_at = till->minute;
		/* A run that stopped before it had loaded the records may have counted coins. */
		stored->meters.opening = MAX(stored->credits + meters->spent + meters->removed -
						     meters->coins - meters->given,
					     0);
	}
	till_refund(till, stored, REFUND_POWER_CUT);
	if (rules->coins_per_game)
		note(till, stored, ENTRY_POWER_ON, stored->credits, 0);
}

void till_restored(const struct till *till, struct records *records)
{
	/* The game in progress must still be paid for. */
	records->credits = MAX(records->credits, records->overrides.reserved);
	meters_balance(&records->meters, records->credits);
	note(till, records, ENTRY_RESTORE, till_credits(records), 0);
}

void till_coin(struct till *till, struct records *records, int price, bool real, usec_t now)
{
	records->credits += price > 0;
	if (!real) {
		records->socket_coins++;
		records->meters.given += price > 0;
		if (price)
			note(till, records, ENTRY_CREDITS_GIVEN, 1, 0);
		return;
	}
	records->coins++;
	records->lifetime_coins++;
	records->day[0].coins++;
	records->meters.coins++;
	/* In free play a coin gives no credit, so it is booked as removed at once. */
	records->meters.removed += !price;
	if (now >= till->same_coin_until || records->recent.kind[0] != ENTRY_COINS)
		note(till, records, ENTRY_COINS, 0, 0);
	records->recent.amount[0]++;
	till->same_coin_until = now + SAME_COIN;
}

void till_set_credits(const struct till *till, struct records *records, int64_t held)
{
	int64_t change = held - till_credits(records), given = MAX(change, 0),
		removed = MAX(-change, 0);

	records->credits += change;
	records->credits_added += given;
	records->credits_removed += removed;
	records->meters.given += given;
	records->meters.removed += removed;
	if (change)
		note(till, records, given ? ENTRY_CREDITS_GIVEN : ENTRY_CREDITS_REMOVED,
		     given + removed, 0);
}

void till_refund(const struct till *till, struct records *records, enum refund_cause cause)
{
	if (!records->overrides.reserved)
		return;
	records->refunds++;
	records->meters.refunds++;
	note(till, records, ENTRY_REFUND, records->overrides.reserved, cause);
	records->overrides.reserved = 0;
}

void till_charge(const struct till *till, struct records *records, int game, int score, int tickets)
{
	int64_t price = records->overrides.reserved;

	if (!price)
		return;
	records->overrides.reserved = 0;
	records->credits -= price;
	records->paid_games++;
	records->credits_spent += price;
	records->game[game].credits_spent += price;
	records->day[0].game[game].credits_spent += price;
	records->meters.paid_games++;
	records->meters.spent += price;
	records->tickets_earned += tickets;
	records->tickets_owed += tickets;
	records->meters.tickets_earned += tickets;
	recent_add(&records->recent,
		   (struct entry){ ENTRY_GAME, till->minute, price, score, tickets });
}

void till_set_tickets(const struct till *till, struct records *records, int64_t owed)
{
	int64_t added = MAX(owed - records->tickets_owed, 0),
		by_hand = MAX(records->tickets_owed - owed, 0);

	records->tickets_added += added;
	records->tickets_removed += by_hand;
	records->meters.tickets_by_hand += by_hand;
	records->tickets_owed = owed;
	if (added || by_hand)
		note(till, records, added ? ENTRY_TICKETS_ADDED : ENTRY_TICKETS_BY_HAND,
		     added + by_hand, 0);
}

void till_ticket_paid(struct records *records)
{
	records->tickets_owed--;
	records->tickets_paid++;
	records->meters.tickets_paid++;
}

void till_collect(const struct till *till, struct records *records)
{
	struct periods *periods = &records->periods;

	note(till, records, ENTRY_COLLECTION, records->meters.coins - periods->start.coins,
	     periods->number);
	period_close(periods, &records->meters, records->tickets_owed, till->minute);
}
