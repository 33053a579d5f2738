#include "core/cabinet/tickets.h"
#include "core/cabinet/till.h"

/* Less than half a ticket's time, and more than a good SD card takes to save */
#define AHEAD MS(100)
/* A notch that comes this soon after the motor has stopped still counts as a paid ticket. */
#define COAST MS(300)

int tickets_for(const struct ticket_rules *rules, int rounds, bool won)
{
	int earned = MAX(rounds * rules->per_round + (won ? rules->per_win : 0), rules->least);

	return rules->most ? MIN(earned, rules->most) : earned;
}

void tickets_notch(struct tickets *tickets, struct records *records, const struct rules *rules,
		   usec_t now)
{
	if (!records->tickets_owed || !(tickets->running || now < tickets->coasts_until))
		return;
	till_ticket_paid(records);
	tickets->jam_at = now + rules->tickets.jam;
	tickets->ahead_until = now + AHEAD;
}

static bool is_ahead(const struct tickets *tickets, const struct records *records)
{
	return tickets->stored == records->tickets_owed + 1;
}

void tickets_follow(struct tickets *tickets, const struct records *records,
		    const struct rules *rules, bool may_run, usec_t now)
{
	bool was_running = tickets->running;
	bool safe = tickets->stored == records->tickets_owed || tickets->stored == NOTHING_STORED ||
		    (is_ahead(tickets, records) && now < tickets->ahead_until);

	tickets->jammed |= was_running && now >= tickets->jam_at;
	tickets->paying = may_run && records->tickets_owed && !tickets->jammed;
	tickets->running = tickets->paying && safe;
	if (tickets->running && !was_running)
		tickets->jam_at = now + rules->tickets.jam;
	if (was_running && !tickets->running)
		tickets->coasts_until = now + COAST;
}

usec_t tickets_deadline(const struct tickets *tickets, const struct records *records)
{
	if (!tickets->running)
		return NEVER;
	return is_ahead(tickets, records) ? MIN(tickets->ahead_until, tickets->jam_at)
					  : tickets->jam_at;
}
