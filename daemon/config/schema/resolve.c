#include <string.h>

#include "daemon/config/diagnostics.h"

/* Of two keys that disagree, the line to blame: the later, since one may be a default. */
static int later_line(const struct draft *draft, const void *a, const void *b)
{
	int first = draft_line(draft, a), second = draft_line(draft, b);

	return MAX(first, second);
}

/* False if either has had its own error, which a second would only echo. */
static bool both_read(const struct draft *draft, const void *a, const void *b)
{
	return !draft_refused(draft, a) && !draft_refused(draft, b);
}

static void resolve_series(struct draft *draft, struct series_rules *series)
{
	const struct numbers *sequence = &series->sequence;
	const int *pads = &draft->config->rules.pads;

	if (!sequence->count)
		return;
	if (!draft_line(draft, &series->steps))
		series->steps = sequence->count;
	if (sequence->count < series->steps && both_read(draft, sequence, &series->steps))
		complain(draft->complaints, later_line(draft, sequence, &series->steps),
			 "the sequence has %d steps, but steps is %d; lengthen it, or lower steps",
			 sequence->count, series->steps);
	for (int i = 0; i < sequence->count && both_read(draft, sequence, pads); i++) {
		if (sequence->item[i] >= *pads) {
			complain(draft->complaints, draft_line(draft, sequence),
				 "the sequence names pad %d, but there are %d pads; write 1 to %d, "
				 "or raise [cabinet] pads",
				 sequence->item[i] + 1, *pads, *pads);
			break;
		}
	}
}

static void resolve_tempo(struct draft *draft, const struct numbers *rounds,
			  struct durations *notes)
{
	if (!both_read(draft, rounds, notes))
		return;
	for (int i = 1; i < rounds->count; i++) {
		if (rounds->item[i] <= rounds->item[i - 1]) {
			complain(draft->complaints, draft_line(draft, rounds),
				 "round %d follows round %d; write them in rising order",
				 rounds->item[i], rounds->item[i - 1]);
			return;
		}
	}
	if (rounds->count && notes->count != rounds->count + 1)
		complain(draft->complaints, later_line(draft, rounds, notes),
			 "speed_up_at has %d rounds and note_length %d lengths; write one more "
			 "length than rounds (up to %d), or speed_up_at = none",
			 rounds->count, notes->count, MAX_TEMPOS);
	while (!rounds->count && notes->count > 1)
		notes->item[--notes->count] = 0;
}

static void resolve_grid(struct draft *draft)
{
	const struct rules *rules = &draft->config->rules;
	const int *first = &rules->grid.first_level, *last = &rules->grid.last_level;

	if (*first > *last && both_read(draft, first, last))
		complain(draft->complaints, later_line(draft, first, last),
			 "first_level is %d, but last_level is %d; lower one, or raise the other",
			 *first, *last);
	if (numbers_find(&rules->games, GAME_GRID) >= 0 && *last > rules->pads &&
	    both_read(draft, last, &rules->pads))
		complain(draft->complaints, later_line(draft, last, &rules->games),
			 "grid needs %d pads for its last level, but there are %d; raise [cabinet] "
			 "pads, or lower [grid] last_level",
			 *last, rules->pads);
}

static void resolve_games(struct draft *draft)
{
	struct rules *rules = &draft->config->rules;
	const int *first = &rules->classic.first_round, *steps = &rules->classic.series.steps;

	resolve_series(draft, &rules->classic.series);
	resolve_series(draft, &rules->practice.series);
	resolve_grid(draft);
	resolve_tempo(draft, &rules->classic.speed_up_at, &rules->classic.note_length);
	if (*first > *steps && both_read(draft, first, steps))
		complain(draft->complaints, later_line(draft, first, steps),
			 "first_round is %d, but the game has %d steps; lower it, or raise steps",
			 *first, *steps);
}

static void resolve_display(struct draft *draft)
{
	struct display_settings *display = &draft->config->board.display;
	const struct display_driver *driver = display_drivers[display->driver];

	if (!draft_line(draft, &display->digits))
		display->digits = driver->usual_digits;
	if (display->digits > driver->most_digits &&
	    both_read(draft, &display->digits, &display->driver))
		complain(draft->complaints, draft_line(draft, &display->digits),
			 "%s drives at most %d digits; write 2 to %d", driver->name,
			 driver->most_digits, driver->most_digits);
}

static void resolve_pixels(struct draft *draft)
{
	struct board_settings *board = &draft->config->board;
	struct pixel_settings *pixels = &board->pixels;

	if (!pixels->device[0])
		return;
	pixels->pads = draft->config->rules.pads;
	if (pixels->pads * pixels->per_pad > MAX_PIXELS)
		complain(draft->complaints, draft_line(draft, &pixels->per_pad),
			 "a chain has at most %d pixels; write per_pad = %d or less", MAX_PIXELS,
			 MAX_PIXELS / pixels->pads);
	for (int pad = 0; pad < pixels->pads; pad++) {
		if (!draft_line(draft, &board->output[pad]))
			memset(&board->output[pad], 0, sizeof(board->output[pad]));
	}
}

/* What is not in use claims no pin, and has no effect on what --check prints. */
static void put_aside(struct draft *draft, const struct key *key, int pad)
{
	key_reset(key, draft->config, pad);
	if (key_pins(key))
		memset(key_field(key, draft->config, pad), 0, key->size);
}

static void put_aside_unused(struct draft *draft)
{
	struct config *config = draft->config;

	for (int i = 0; i < key_count; i++) {
		if (keys[i].drivers && !(keys[i].drivers & BIT(config->board.display.driver)))
			put_aside(draft, &keys[i], 0);
		for (int pad = config->rules.pads; key_of_pad(&keys[i]) && pad < MAX_PADS; pad++)
			put_aside(draft, &keys[i], pad);
	}
}

static void warn_of_spare_pads(struct draft *draft)
{
	int pads = draft->config->rules.pads;

	for (int pad = pads; pad < MAX_PADS; pad++) {
		int line = 0;

		for (int i = 0; i < key_count && !line; i++)
			line = draft->line[i][pad];
		if (line && !draft_refused(draft, &draft->config->rules.pads))
			warn_of(draft->complaints, line,
				"[pad %d] is not used, since there are %d pads; to use it, raise "
				"[cabinet] pads",
				pad + 1, pads);
	}
}

static void resolve_sound(struct draft *draft)
{
	char *device = draft->config->board.sound.device;

	if (same_word(device, SOUND_NONE))
		strcpy(device, SOUND_NONE);
}

void config_resolve(struct draft *draft)
{
	struct config *config = draft->config;

	resolve_games(draft);
	resolve_display(draft);
	resolve_pixels(draft);
	resolve_sound(draft);
	warn_of_spare_pads(draft);
	put_aside_unused(draft);
	config_settle_pins(draft);
	/* Once more, since the display may have lost a pin, and with it the need for the rest. */
	put_aside_unused(draft);
	for (int control = 0; control < CONTROL_COUNT; control++)
		config->rules.wired |=
			config->board.button[BUTTON(control)].wired ? BIT(control) : 0;
	config->rules.win_wired = config->board.output[OUTPUT_WIN].wired;
	config_advise(draft);
}
