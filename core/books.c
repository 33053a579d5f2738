#include <string.h>

#include "core/books.h"

/* Puts a number at the front of a list. The last one falls off. */
static void push(int64_t *list, int length, int64_t number)
{
	memmove(list + 1, list, (size_t)(length - 1) * sizeof(*list));
	list[0] = number;
}

void recent_add(struct recent *recent, struct entry entry)
{
	push(recent->kind, KEPT_ENTRIES, entry.kind);
	push(recent->time, KEPT_ENTRIES, entry.time);
	push(recent->amount, KEPT_ENTRIES, entry.amount);
	push(recent->detail, KEPT_ENTRIES, entry.detail);
	push(recent->tickets, KEPT_ENTRIES, entry.tickets);
}

struct entry recent_get(const struct recent *recent, int age)
{
	/* A later version may have stored a kind that this one does not know. */
	int64_t kind = recent->kind[age] < ENTRY_KINDS ? recent->kind[age] : ENTRY_NONE;

	return (struct entry){ (enum entry_kind)kind, recent->time[age], recent->amount[age],
			       recent->detail[age], recent->tickets[age] };
}

void period_count(const struct meters *start, const struct meters *now,
		  int64_t figure[PERIOD_FIGURES])
{
	figure[PERIOD_COINS] = now->coins - start->coins;
	figure[PERIOD_FREE_CREDITS] = now->given - start->given;
	figure[PERIOD_PAID_GAMES] = now->paid_games - start->paid_games;
	figure[PERIOD_REFUNDS] = now->refunds - start->refunds;
	figure[PERIOD_TICKETS_EARNED] = now->tickets_earned - start->tickets_earned;
	figure[PERIOD_TICKETS_PAID] = now->tickets_paid - start->tickets_paid;
	figure[PERIOD_TICKETS_BY_HAND] = now->tickets_by_hand - start->tickets_by_hand;
	/* Only an edited file can make a meter fall. */
	for (int each = PERIOD_COINS; each < PERIOD_TICKETS_OWED; each++)
		figure[each] = MAX(figure[each], 0);
}

bool period_get(const struct periods *periods, const struct meters *now, int64_t tickets_owed,
		int age, int64_t figure[PERIOD_FIGURES])
{
	if (age > KEPT_PERIODS || age > now->collections)
		return false;
	for (int each = 0; age && each < PERIOD_FIGURES; each++)
		figure[each] = periods->closed[each][age - 1];
	if (age)
		return true;
	figure[PERIOD_FROM] = periods->opened_at;
	figure[PERIOD_TO] = 0;
	figure[PERIOD_TICKETS_OWED] = tickets_owed;
	period_count(&periods->start, now, figure);
	return true;
}

void period_close(struct periods *periods, struct meters *now, int64_t tickets_owed, int64_t time)
{
	int64_t figure[PERIOD_FIGURES] = { 0 };

	period_get(periods, now, tickets_owed, 0, figure);
	figure[PERIOD_TO] = time;
	for (int each = 0; each < PERIOD_FIGURES; each++)
		push(periods->closed[each], KEPT_PERIODS, figure[each]);
	now->collections++;
	periods->opened_at = time;
	periods->start = *now;
}

int64_t meters_credits(const struct meters *meters)
{
	return meters->opening + meters->coins + meters->given - meters->spent - meters->removed;
}

int64_t meters_tickets(const struct meters *meters)
{
	return meters->tickets_earned + meters->tickets_added - meters->tickets_paid -
	       meters->tickets_by_hand - meters->tickets_written_off;
}

void meters_balance(struct meters *meters, int64_t held, int64_t owed)
{
	int64_t credits = held - meters_credits(meters), tickets = owed - meters_tickets(meters);

	meters->opening += MAX(credits, 0);
	meters->removed += MAX(-credits, 0);
	meters->tickets_added += MAX(tickets, 0);
	meters->tickets_written_off += MAX(-tickets, 0);
}
