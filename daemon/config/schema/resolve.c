#include <string.h>

#include "daemon/config/diagnostics.h"

/* Of two keys that disagree, the line to blame: the later, since one may be a default. */
static int later_line(const struct parser *parser, const void *a, const void *b)
{
	int first = parser_line(parser, a), second = parser_line(parser, b);

	return MAX(first, second);
}

/* False if either has had its own error, which a second would only echo. */
static bool both_read(const struct parser *parser, const void *a, const void *b)
{
	return !parser_refused(parser, a) && !parser_refused(parser, b);
}

static void resolve_series(struct parser *parser, struct series_rules *series)
{
	const struct numbers *sequence = &series->sequence;
	const int *pads = &parser->config->rules.pads;

	if (!sequence->count)
		return;
	if (!parser_line(parser, &series->steps))
		series->steps = sequence->count;
	if (sequence->count < series->steps && both_read(parser, sequence, &series->steps))
		diagnose_error(
			parser->diagnostics, later_line(parser, sequence, &series->steps),
			"the sequence has %d steps, but steps is %d; lengthen it, or lower steps",
			sequence->count, series->steps);
	for (int i = 0; i < sequence->count && both_read(parser, sequence, pads); i++) {
		if (sequence->item[i] >= *pads) {
			diagnose_error(
				parser->diagnostics, parser_line(parser, sequence),
				"the sequence names pad %d, but there are %d pads; write 1 to %d, "
				"or raise [cabinet] pads",
				sequence->item[i] + 1, *pads, *pads);
			break;
		}
	}
}

static void resolve_tempo(struct parser *parser, const struct numbers *rounds,
			  struct durations *notes)
{
	if (!both_read(parser, rounds, notes))
		return;
	for (int i = 1; i < rounds->count; i++) {
		if (rounds->item[i] <= rounds->item[i - 1]) {
			diagnose_error(parser->diagnostics, parser_line(parser, rounds),
				       "round %d follows round %d; write them in rising order",
				       rounds->item[i], rounds->item[i - 1]);
			return;
		}
	}
	if (rounds->count && notes->count != rounds->count + 1)
		diagnose_error(
			parser->diagnostics, later_line(parser, rounds, notes),
			"speed_up_at has %d rounds and note_length %d lengths; write one more "
			"length than rounds (up to %d), or speed_up_at = none",
			rounds->count, notes->count, MAX_TEMPOS);
	while (!rounds->count && notes->count > 1)
		notes->item[--notes->count] = 0;
}

static void resolve_grid(struct parser *parser)
{
	const struct rules *rules = &parser->config->rules;
	const int *first = &rules->grid.first_level, *last = &rules->grid.last_level;

	if (*first > *last && both_read(parser, first, last))
		diagnose_error(
			parser->diagnostics, later_line(parser, first, last),
			"first_level is %d, but last_level is %d; lower one, or raise the other",
			*first, *last);
	if (numbers_find(&rules->games, GAME_GRID) >= 0 && *last > rules->pads &&
	    both_read(parser, last, &rules->pads))
		diagnose_error(
			parser->diagnostics, later_line(parser, last, &rules->games),
			"grid needs %d pads for its last level, but there are %d; raise [cabinet] "
			"pads, or lower [grid] last_level",
			*last, rules->pads);
}

static void resolve_games(struct parser *parser)
{
	struct rules *rules = &parser->config->rules;
	const int *first = &rules->classic.first_round, *steps = &rules->classic.series.steps;

	resolve_series(parser, &rules->classic.series);
	resolve_series(parser, &rules->practice.series);
	resolve_grid(parser);
	resolve_tempo(parser, &rules->classic.speed_up_at, &rules->classic.note_length);
	if (*first > *steps && both_read(parser, first, steps))
		diagnose_error(
			parser->diagnostics, later_line(parser, first, steps),
			"first_round is %d, but the game has %d steps; lower it, or raise steps",
			*first, *steps);
}

static void resolve_display(struct parser *parser)
{
	struct display_settings *display = &parser->config->board.display;
	const struct display_driver *driver = display_drivers[display->driver];

	if (!parser_line(parser, &display->digits))
		display->digits = driver->usual_digits;
	if (display->digits > driver->most_digits &&
	    both_read(parser, &display->digits, &display->driver))
		diagnose_error(parser->diagnostics, parser_line(parser, &display->digits),
			       "%s drives at most %d digits; write 2 to %d", driver->name,
			       driver->most_digits, driver->most_digits);
}

static void resolve_pixels(struct parser *parser)
{
	struct board_settings *board = &parser->config->board;
	struct pixel_settings *pixels = &board->pixels;

	if (!pixels->device[0])
		return;
	pixels->pads = parser->config->rules.pads;
	if (pixels->pads * pixels->per_pad > MAX_PIXELS)
		diagnose_error(parser->diagnostics, parser_line(parser, &pixels->per_pad),
			       "a chain has at most %d pixels; write per_pad = %d or less",
			       MAX_PIXELS, MAX_PIXELS / pixels->pads);
	for (int pad = 0; pad < pixels->pads; pad++) {
		if (!parser_line(parser, &board->output[pad]))
			memset(&board->output[pad], 0, sizeof(board->output[pad]));
	}
}

/* What is not in use claims no pin, and has no effect on what --check prints. */
static void put_aside(struct parser *parser, const struct key *key, int pad)
{
	key_reset(key, parser->config, pad);
	if (key_pins(key))
		memset(key_field(key, parser->config, pad), 0, key->size);
}

static void put_aside_unused(struct parser *parser)
{
	struct config *config = parser->config;

	for (int i = 0; i < key_count; i++) {
		if (keys[i].drivers && !(keys[i].drivers & BIT(config->board.display.driver)))
			put_aside(parser, &keys[i], 0);
		for (int pad = config->rules.pads; key_of_pad(&keys[i]) && pad < MAX_PADS; pad++)
			put_aside(parser, &keys[i], pad);
	}
}

static void warn_of_spare_pads(struct parser *parser)
{
	int pads = parser->config->rules.pads;

	for (int pad = pads; pad < MAX_PADS; pad++) {
		int line = 0;

		for (int i = 0; i < key_count && !line; i++)
			line = parser->line[i][pad];
		if (line && !parser_refused(parser, &parser->config->rules.pads))
			diagnose_warning(
				parser->diagnostics, line,
				"[pad %d] is not used, since there are %d pads; to use it, raise "
				"[cabinet] pads",
				pad + 1, pads);
	}
}

static void resolve_sound(struct parser *parser)
{
	char *device = parser->config->board.sound.device;

	if (same_word(device, SOUND_NONE))
		strcpy(device, SOUND_NONE);
}

void config_resolve(struct parser *parser)
{
	struct config *config = parser->config;

	resolve_games(parser);
	resolve_display(parser);
	resolve_pixels(parser);
	resolve_sound(parser);
	warn_of_spare_pads(parser);
	put_aside_unused(parser);
	pins_allocate(parser);
	/* Once more, since the display may have lost a pin, and with it the need for the rest. */
	put_aside_unused(parser);
	for (int control = 0; control < CONTROL_COUNT; control++)
		config->rules.wired |=
			config->board.button[BUTTON(control)].wired ? BIT(control) : 0;
	config->rules.win_wired = config->board.output[OUTPUT_WIN].wired;
	config_warn(parser);
}
