#include <string.h>

#include "core/catalog.h"
#include "core/names.h"
#include "core/records.h"

/* A field is stored under its own name. */
#define FIELD(type, name) #name, offsetof(struct type, name)
#define OVERRIDE(name) #name, offsetof(struct records, overrides.name), FIELD_OVERRIDE
#define ARRAY(type, name)                                                                          \
	offsetof(struct type, name), sizeof(((struct type *)0)->name[0]),                          \
		LENGTH(((struct type *)0)->name)

static const struct field cabinet_fields[] = {
	{ FIELD(records, origin), FIELD_LABEL, FIELD_HIDDEN },
	{ FIELD(records, credits), FIELD_BALANCE, FIELD_REQUIRED | FIELD_RESTORED },
	{ FIELD(records, tickets_owed), FIELD_BALANCE, FIELD_RESTORED },
	{ FIELD(records, clears), FIELD_COUNT, FIELD_HIDDEN },
	{ FIELD(records, restores), FIELD_BALANCE, FIELD_RESTORED },
	{ FIELD(records, undos), FIELD_COUNT, FIELD_HIDDEN },
	{ FIELD(records, score_clears), FIELD_COUNT, FIELD_HIDDEN },
	{ OVERRIDE(arming), FIELD_HIDDEN, ARMING_DISABLED, OVERRIDE_ARMING },
	{ OVERRIDE(armed_closed), FIELD_HIDDEN, 1, OVERRIDE_ARMING },
	{ OVERRIDE(slept_at), FIELD_HIDDEN, LAST_MINUTE, OVERRIDE_SLEEP },
	{ OVERRIDE(woken_at), FIELD_HIDDEN, LAST_MINUTE, OVERRIDE_SLEEP },
	{ OVERRIDE(awake_until), FIELD_HIDDEN, LAST_MINUTE, OVERRIDE_SLEEP },
	{ OVERRIDE(volume), FIELD_RESTORED, 100, OVERRIDE_VOLUME },
	{ OVERRIDE(config_volume), FIELD_HIDDEN, 100, OVERRIDE_VOLUME },
	{ OVERRIDE(latched), FIELD_BOOLEAN | FIELD_REQUIRED, 1, OVERRIDE_LATCH },
	{ OVERRIDE(won), FIELD_HIDDEN, 1, OVERRIDE_WON },
	{ OVERRIDE(win_id), FIELD_HIDDEN, 0, OVERRIDE_CALL },
	{ OVERRIDE(win_unconfirmed), FIELD_HIDDEN, 1, OVERRIDE_CALL },
	{ OVERRIDE(resume_game), FIELD_HIDDEN, 0, OVERRIDE_RESUME },
	{ OVERRIDE(resume_round), FIELD_HIDDEN, MAX_STEPS, OVERRIDE_RESUME },
	{ OVERRIDE(resume_puzzle), FIELD_HIDDEN, 0, OVERRIDE_RESUME },
	{ OVERRIDE(reserved), FIELD_HIDDEN, 99, OVERRIDE_RESERVED },
	{ OVERRIDE(preset), FIELD_HIDDEN, 0, OVERRIDE_PRESET },
	{ OVERRIDE(meanwhile_preset), FIELD_HIDDEN, 0, OVERRIDE_MEANWHILE },
	{ OVERRIDE(meanwhile_at), FIELD_HIDDEN, LAST_MINUTE, OVERRIDE_MEANWHILE },
	{ 0 },
};

static const struct field score_fields[] = {
	{ FIELD(score, plays), FIELD_COUNT },
	{ FIELD(score, wins), FIELD_COUNT },
	{ FIELD(score, points), FIELD_COUNT },
	{ FIELD(score, credits_spent), FIELD_COUNT },
	{ FIELD(score, scores), FIELD_COUNT, .length = MAX_STEPS + 1 },
	{ 0 },
};

static const struct field button_fields[] = {
	{ FIELD(contact_counts, presses), FIELD_COUNT, FIELD_CLEARED | FIELD_RESTORED },
	{ FIELD(contact_counts, glitches), FIELD_COUNT, FIELD_CLEARED | FIELD_RESTORED },
	{ FIELD(contact_counts, worst_bounce_us), FIELD_MAXIMUM, FIELD_CLEARED | FIELD_RESTORED },
	{ 0 },
};

static const struct field pad_fields[] = {
	{ "unanswered", 0, FIELD_BALANCE, FIELD_RESTORED, DEAD_PAD_GAMES },
	{ 0 },
};

static const struct field meter_fields[] = {
	{ FIELD(meters, opening), FIELD_COUNT },
	{ FIELD(meters, coins), FIELD_COUNT },
	{ FIELD(meters, given), FIELD_COUNT },
	{ FIELD(meters, spent), FIELD_COUNT },
	{ FIELD(meters, removed), FIELD_COUNT },
	{ FIELD(meters, paid_games), FIELD_COUNT },
	{ FIELD(meters, refunds), FIELD_COUNT },
	{ FIELD(meters, tickets_earned), FIELD_COUNT },
	{ FIELD(meters, tickets_added), FIELD_COUNT },
	{ FIELD(meters, tickets_paid), FIELD_COUNT },
	{ FIELD(meters, tickets_by_hand), FIELD_COUNT },
	{ FIELD(meters, tickets_written_off), FIELD_COUNT },
	{ FIELD(meters, socket_coins), FIELD_COUNT },
	{ FIELD(meters, credits_added), FIELD_COUNT },
	{ FIELD(meters, credits_removed), FIELD_COUNT },
	{ FIELD(meters, hints), FIELD_COUNT },
	{ FIELD(meters, solves), FIELD_COUNT },
	{ FIELD(meters, collections), FIELD_COUNT },
	{ 0 },
};

#define CLOSED(name, figure, limit)                                                                \
	name, offsetof(struct periods, closed[figure]), FIELD_LABEL, .most = (limit),              \
								     .length = KEPT_PERIODS

static const struct field period_fields[] = {
	{ FIELD(periods, is_open), FIELD_LABEL, .most = 1 },
	{ FIELD(periods, opened_at), FIELD_LABEL, .most = INT32_MAX },
	{ CLOSED("from", PERIOD_FROM, INT32_MAX) },
	{ CLOSED("to", PERIOD_TO, INT32_MAX) },
	{ CLOSED("coins", PERIOD_COINS, 0) },
	{ CLOSED("free_credits", PERIOD_FREE_CREDITS, 0) },
	{ CLOSED("paid_games", PERIOD_PAID_GAMES, 0) },
	{ CLOSED("refunds", PERIOD_REFUNDS, 0) },
	{ CLOSED("tickets_earned", PERIOD_TICKETS_EARNED, 0) },
	{ CLOSED("tickets_paid", PERIOD_TICKETS_PAID, 0) },
	{ CLOSED("tickets_by_hand", PERIOD_TICKETS_BY_HAND, 0) },
	{ CLOSED("tickets_owed", PERIOD_TICKETS_OWED, 0) },
	{ 0 },
};

static const struct field recent_fields[] = {
	{ FIELD(recent, kind), FIELD_OVERRIDE, .length = KEPT_ENTRIES },
	{ FIELD(recent, time), FIELD_OVERRIDE, .most = INT32_MAX, .length = KEPT_ENTRIES },
	{ FIELD(recent, amount), FIELD_OVERRIDE, .length = KEPT_ENTRIES },
	{ FIELD(recent, detail), FIELD_OVERRIDE, .length = KEPT_ENTRIES },
	{ FIELD(recent, tickets), FIELD_OVERRIDE, .length = KEPT_ENTRIES },
	{ 0 },
};

static const struct field day_fields[] = {
	{ FIELD(day, id), FIELD_LABEL },
	{ FIELD(day, clock_set), FIELD_LABEL, FIELD_BOOLEAN | FIELD_REQUIRED, 1 },
	{ FIELD(day, coins), FIELD_COUNT },
	{ FIELD(day, free_credits), FIELD_COUNT },
	{ FIELD(day, hints), FIELD_COUNT },
	{ FIELD(day, solves), FIELD_COUNT },
	{ FIELD(day, minutes_awake), FIELD_COUNT },
	{ FIELD(day, faults), FIELD_SET, .most = INT32_MAX },
	{ 0 },
};

static const struct field day_game_fields[] = {
	{ FIELD(day_game, best), FIELD_MAXIMUM },
	{ FIELD(day_game, timed_plays), FIELD_COUNT },
	{ FIELD(day_game, play_ms), FIELD_COUNT },
	{ 0 },
};

static const char *game_name(int id)
{
	return id < catalog_count ? catalog_game(id)->name : NULL;
}

const struct field_group records_layout[] = {
	{ cabinet_fields, .items = 1 },
	{ button_fields, ARRAY(records, button), "buttons", button_name },
	{ pad_fields, ARRAY(records, unanswered), "buttons", button_name },
	{ period_fields, offsetof(struct records, periods), 0, 1, "periods",
	  .flags = FIELD_HIDDEN },
	{ meter_fields, offsetof(struct records, periods.start), 0, 1, "period_start",
	  .flags = FIELD_HIDDEN },
	{ recent_fields, offsetof(struct records, recent), 0, 1, "recent", .flags = FIELD_HIDDEN },
	{ 0 },
};

const struct field_group counts_layout[] = {
	{ meter_fields, offsetof(struct counts, meters), 0, 1, "books" },
	{ score_fields, ARRAY(counts, game), "games", game_name },
	{ 0 },
};

const struct field_group day_layout[] = {
	{ day_fields, .items = 1 },
	{ score_fields, ARRAY(day, game), "games", game_name },
	{ day_game_fields, ARRAY(day, detail), "games", game_name },
	{ 0 },
};

const struct field_group day_row_layout[] = {
	{ score_fields, offsetof(struct day_row, score), .items = 1 },
	{ day_game_fields, offsetof(struct day_row, detail), .items = 1 },
	{ 0 },
};

void records_merge(struct records *ours, const struct records *stored)
{
	struct recent newer = ours->recent;
	unsigned given = (unsigned)ours->overrides.given;

	/* A stored price that is still reserved is kept, so that till_open() books its refund. */
	fields_merge(records_layout, ours, stored,
		     ours->overrides.reserved ? given | OVERRIDE_RESERVED : given);
	fields_merge(counts_layout, &ours->counts, &stored->counts, 0);
	ours->cleared = stored->cleared;
	scoreboards_combine(&ours->scoreboards, COMBINE_ADD, &stored->scoreboards);
	for (int age = KEPT_ENTRIES - 1; age >= 0; age--) {
		if (newer.kind[age])
			recent_add(&ours->recent, recent_get(&newer, age));
	}
	memcpy(ours->restore_id, stored->restore_id, sizeof(ours->restore_id));
}

bool records_have_restore(const struct records *records, int64_t id)
{
	bool found = false;

	for (int age = 0; age < RECENT_RESTORES; age++)
		found |= records->restore_id[age] == id;
	/* An empty place in the list is 0. */
	return found && id;
}

void records_note_restore(struct records *records, int64_t id)
{
	memmove(records->restore_id + 1, records->restore_id, (RECENT_RESTORES - 1) * sizeof(id));
	records->restore_id[0] = id;
}

void records_clear(struct records *records)
{
	FOR_EACH_FIELD(place, records_layout) {
		if (place.field->flags & FIELD_CLEARED)
			FIELD_IN(records, place) = 0;
	}
	memset(&records->scoreboards, 0, sizeof(records->scoreboards));
	records->cleared = records->counts;
	records->clears++;
}

void records_stats(const struct records *records, struct counts *stats)
{
	*stats = records->counts;
	FOR_EACH_FIELD(place, counts_layout)
		FIELD_IN(stats, place) -=
			MIN(FIELD_IN(&records->cleared, place), FIELD_IN(stats, place));
}

void records_spread(const struct records *records, int game, const char *preset,
		    int64_t scores[MAX_STEPS + 1])
{
	const struct scoreboard *own = scoreboards_find(&records->scoreboards, game, preset, false);
	const struct scoreboard *brought =
		scoreboards_find(&records->scoreboards, game, preset, true);
	bool is_normal = strcmp(preset, NORMAL) == 0;

	for (int score = 0; score <= MAX_STEPS; score++)
		scores[score] = is_normal ? records->counts.game[game].scores[score] -
						    records->cleared.game[game].scores[score]
					  : (int64_t)(own ? own->scores[score] : 0) +
						    (brought ? brought->scores[score] : 0);
}

bool records_descend(const struct records *newer, const struct records *older)
{
	bool descend = newer->undos == older->undos;

	FOR_EACH_FIELD(place, counts_layout)
		descend &= FIELD_IN(&newer->counts, place) >= FIELD_IN(&older->counts, place);
	return descend || newer->undos > older->undos;
}

int64_t plays_of(const struct score game[MAX_GAMES])
{
	int64_t plays = 0;

	for (int id = 0; id < MAX_GAMES; id++)
		plays += game[id].plays;
	return plays;
}

struct day_row *day_row(struct day *day, int game, const char *preset)
{
	for (struct day_row *row = day->row; row < day->row + DAY_ROWS; row++) {
		if (!row->preset[0]) {
			strncat(row->preset, preset, sizeof(row->preset) - 1);
			row->game = game;
		}
		if (row->game == game && strncmp(row->preset, preset, sizeof(row->preset) - 1) == 0)
			return row;
	}
	return NULL;
}

bool day_add(struct day *day, const struct day_row *more)
{
	struct day_row *row = day_row(day, (int)more->game, more->preset);
	struct day_row sum = { .score = day->game[more->game], .detail = day->detail[more->game] };

	if (!row)
		return false;
	fields_merge(day_row_layout, row, more, 0);
	fields_merge(day_row_layout, &sum, more, 0);
	day->game[more->game] = sum.score;
	day->detail[more->game] = sum.detail;
	return true;
}

int64_t day_size(const struct day *day)
{
	int64_t size = 0;

	FOR_EACH_FIELD(place, day_layout) {
		if (place.field->kind == FIELD_COUNT)
			size = MIN(size + FIELD_IN(day, place), COUNTER_MAX);
		else if (place.field->kind == FIELD_SET)
			size += bit_count((uint32_t)FIELD_IN(day, place));
	}
	return size;
}
