#include "core/cabinet/credits.h"

int64_t credits_held(const struct credits *credits, const struct records *records)
{
	return records->credits - credits->reserved;
}

void credits_coin(struct records *records, int price, bool real)
{
	records->coins += real;
	records->lifetime_coins += real;
	records->day[0].coins += real;
	records->socket_coins += !real;
	/* In free play a coin is a gift, which must not pile up as credit. */
	records->credits += price > 0;
}

void credits_set(const struct credits *credits, struct records *records, int held)
{
	int64_t change = held - credits_held(credits, records);

	records->credits += change;
	records->credits_added += MAX(change, 0);
	records->credits_removed += MAX(-change, 0);
}

void credits_reserve(struct credits *credits, int price)
{
	credits->reserved = price;
}

void credits_refund(struct credits *credits)
{
	credits->reserved = 0;
}

void credits_charge(struct credits *credits, struct records *records)
{
	records->credits -= credits->reserved;
	credits->reserved = 0;
}
