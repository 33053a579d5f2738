/*
 * Every movement of credits and tickets goes through here, into the books and the recent
 * entries. A game's price is reserved as it starts and charged as it ends, so the stored
 * credits still hold it if the power is cut.
 */
#pragma once

#include "core/records.h"

struct till {
	int minute;		/* as in hours.h; 0 while the clock is not set */
	usec_t same_coin_until; /* pulses before this join the newest entry */
};

/* Returns the credits that could buy another game. */
static inline int64_t till_credits(const struct records *records)
{
	return records->credits - records->overrides.reserved;
}

/* Brings stored records up to date for this power-on, before they are merged. */
void till_open(const struct till *till, struct records *stored, bool has_price);
/* Replaces the records by the result of a restore or of an undo, and notes that. */
void till_restored(const struct till *till, struct records *records, const struct records *result);

/* Counts a coin pulse. One that is not `real` came from a client. */
void till_coin(struct till *till, struct records *records, int price, bool real, usec_t now);
void till_set_credits(const struct till *till, struct records *records, int64_t held);
/* These two do nothing unless a price is reserved. */
void till_refund(const struct till *till, struct records *records, enum refund_cause cause);
void till_charge(const struct till *till, struct records *records, int game, const char *preset,
		 int score, int tickets);

void till_set_tickets(const struct till *till, struct records *records, int64_t owed);
/* Counts a ticket that the dispenser has paid. */
void till_ticket_paid(struct records *records);
void till_collect(const struct till *till, struct records *records);
