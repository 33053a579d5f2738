/* The layout: pads on the left, digits and status on the right, keys below. */
#include <ctype.h>
#include <curses.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "config/languages.h"
#include "protocol/request.h"
#include "tools/simonctl/print.h"
#include "tools/simonctl/screen.h"

#define SIDE_WIDTH 26
#define LABEL_WIDTH 11
#define MIN_ROWS 20
#define MIN_COLUMNS 60
#define AMBER 0xffb000

const struct screen_control screen_controls[] = {
	{ 's', "start", "Start" },
	{ 't', "strict", "Strict" },
	{ 'p', "replay", "Replay" },
	{ 'n', "next", "Next" },
	{ 'g', "game", "Game" },
	{ 'v', "preset", "Preset" },
	{ 'i', "coin", "Coin" },
	{ 'r', "reset", "Reset", true },
	{ 'o', "solve", "Solve", true },
	{ 'h', "hint", "Hint", true },
	{ 'k', "skip", "Skip", true },
	{ 'm', "enable", "Enable", true },
	{ 'x', "disable", "Disable", true },
};

const int screen_control_count = LENGTH(screen_controls);

_Static_assert(LENGTH(screen_controls) <= LENGTH(((struct screen *)0)->control),
	       "enlarge screen.control");

/* What the letters of service mode mean. */
static const struct legend {
	const char *letters, *meaning;
} legends[] = {
	{ "t1", "test lamps and buttons" },
	{ "t2", "volume, on pads 1 and 2" },
	{ "t3", "counts and faults" },
	{ "t4", "this period" },
	{ "t5", "totals" },
	{ "t6", "recent entries" },
	{ "t7", "give a credit" },
	{ "t8", "pay tickets by hand" },
	{ "t9", "collect" },
	{ "PL", "plays" },
	{ "Co", "coins" },
	{ "Fr", "free credits" },
	{ "GA", "paid games; on t6, a score" },
	{ "rF", "refunds" },
	{ "tE", "tickets earned" },
	{ "tP", "tickets paid" },
	{ "th", "tickets paid by hand" },
	{ "to", "tickets owed" },
	{ "tA", "tickets added" },
	{ "on", "power on" },
	{ "CL", "a collection" },
	{ "-C", "credits removed" },
	{ "bA", "a backup restored" },
	{ "Cr", "credits" },
	{ "no", "the period's number" },
	{ "P2", "press pad 2 to confirm" },
	{ "do", "done" },
};

void screen_init(struct screen *screen)
{
	const char *no_color = getenv("NO_COLOR");

	*screen = (struct screen){
		.terminal.color = has_colors() && !(no_color && *no_color),
	};
	if (screen->terminal.color) {
		start_color();
		use_default_colors();
	}
}

bool area_holds(const struct area *area, int row, int column)
{
	return row >= area->top && row < area->top + area->height && column >= area->left &&
	       column < area->left + area->width;
}

/* Writes a line at the top of the area, and removes that row from the area. */
__attribute__((format(printf, 2, 3))) static void add_line(struct area *area, const char *format,
							   ...)
{
	char text[512];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	if (area->height-- > 0)
		paint_text(area->top++, area->left, area->width, text);
}

/* Writes a text on as many lines as it needs. */
static void add_wrapped(struct area *area, const char *text)
{
	while (*text) {
		int room = (int)strnlen(text, (size_t)area->width), length = room;

		while (length && text[length] && text[length] != ' ')
			length--;
		length = length ? length : room;
		add_line(area, "%.*s", length, text);
		text += length + (text[length] == ' ');
	}
}

static void draw_pads(struct screen *screen, struct area field, const json_t *pads)
{
	int count = MIN((int)json_array_size(pads), MAX_PADS), columns = 1, rows;

	while (columns * columns < count)
		columns++;
	rows = (count + columns - 1) / columns;
	for (int i = 0; i < count; i++) {
		int height = field.height / rows, width = field.width / columns;

		screen->pad[i] =
			(struct area){ field.top + i / columns * height,
				       field.left + i % columns * width, height, width - 2 };
		paint_pad(&screen->terminal, screen->pad[i], i + 1,
			  json_array_get(pads, (size_t)i));
	}
}

/* Returns whether a field is null, as the stored ones are while the records are loading. */
static bool is_unknown(const json_t *frame, const char *key)
{
	return json_is_null(json_object_get(frame, key));
}

/* Between games, names what the digits show in turn. Their letters are in brackets. */
static void draw_scores(struct area *side, const json_t *frame)
{
	const json_t *result = json_object_get(frame, "result");
	char ending[RESULT_TEXT_SIZE];

	if (result_text(frame, ending)) {
		add_line(side, "Last game  %s", ending);
		add_line(side, "Last score %d", number_of(result, "score"));
	}
	if (*text_of(result, "best") && !text_is(result, "best", "none"))
		add_wrapped(side, language_english(text_is(result, "best", "ever") ? "best_ever"
										   : "best_today"));
	else if (number_of(json_object_get(result, "place"), "today"))
		add_line(side, "Place      %d today",
			 number_of(json_object_get(result, "place"), "today"));
	if (json_is_integer(json_object_get(result, "beat")))
		add_line(side, "Beat (Pc)  %d%% of games", number_of(result, "beat"));
	if (number_of(result, "tickets"))
		add_line(side, "Tickets    %d won (tE)", number_of(result, "tickets"));
	if (number_of(frame, "best"))
		add_line(side, "Best (HI)  %d", number_of(frame, "best"));
	if (number_of(frame, "best_today"))
		add_line(side, "Today (td) %d", number_of(frame, "best_today"));
}

static void draw_progress(struct area *side, const json_t *frame)
{
	const char *cause = text_of(json_object_get(frame, "last_mistake"), "cause");

	if (number_of(frame, "round")) {
		add_line(side, "Round      %d of %d", number_of(frame, "round"),
			 number_of(frame, "rounds"));
		add_line(side, "Progress   %d of %d", number_of(frame, "progress"),
			 number_of(frame, "length"));
		add_line(side, "Score      %d", number_of(frame, "completed"));
	}
	if (*cause)
		add_line(side, "Mistake    %s", cause);
	if (number_of(frame, "resume_round"))
		add_line(side, "Resumes at round %d", number_of(frame, "resume_round"));
	if (json_is_integer(json_object_get(frame, "lives")))
		add_line(side, "Lives      %d", number_of(frame, "lives"));
	if (number_of(frame, "tickets_owed"))
		add_line(side, "Tickets    %d owed (to)", number_of(frame, "tickets_owed"));
	if (flag_of(frame, "strict"))
		add_line(side, "Strict     on");
	if (number_of(frame, "coins_per_game") && is_unknown(frame, "credits"))
		add_line(side, "Credits    not known yet");
	else if (number_of(frame, "coins_per_game"))
		add_line(side, "Credits    %d, %d a game", number_of(frame, "credits"),
			 number_of(frame, "coins_per_game"));
}

/* Draws a figure beside its label if both fit, or else wrapped on the lines below the label. */
static void draw_figure(struct area *side, struct figure_text *figure)
{
	const char *rest = figure->value;

	figure->label[0] = (char)toupper((unsigned char)figure->label[0]);
	if (strlen(figure->label) < LABEL_WIDTH && LABEL_WIDTH + (int)strlen(rest) <= side->width) {
		add_line(side, "%-*s%s", LABEL_WIDTH, figure->label, rest);
		return;
	}
	add_line(side, "%s:", figure->label);
	add_wrapped(side, rest);
}

/* In service mode, explains the last letters on the digits, also while their number shows. */
static void draw_legend(struct screen *screen, struct area *side, const json_t *frame)
{
	char text[64];

	for (int i = 0; i < LENGTH(legends); i++) {
		if (text_is(frame, "digits", legends[i].letters))
			screen->legend = &legends[i];
	}
	if (!text_is(frame, "mode", "service"))
		screen->legend = NULL;
	if (!screen->legend)
		return;
	snprintf(text, sizeof(text), "%s: %s", screen->legend->letters, screen->legend->meaning);
	add_wrapped(side, text);
}

static void draw_side(struct screen *screen, struct area side, const json_t *frame)
{
	struct figure_text figure;
	const json_t *item;
	char id[32];
	size_t i;

	/* There is room for two large digits. A longer number is written as text. */
	if (strlen(text_of(frame, "digits")) > 2) {
		paint_with(&screen->terminal, AMBER, PLAIN, A_BOLD);
		paint_text(side.top + 3, side.left + 8, side.width - 8, text_of(frame, "digits"));
	} else {
		json_array_foreach(json_object_get(frame, "segments"), i, item)
			paint_digit(&screen->terminal, side.top, side.left + 12 * (int)i,
				    (int)json_integer_value(item));
	}
	side.top += 8;
	side.height -= 8;
	paint_with(&screen->terminal, AMBER, PLAIN, A_BOLD);
	add_wrapped(&side, text_of(frame, "prompt"));
	paint_with(&screen->terminal, PLAIN, PLAIN, A_NORMAL);
	draw_legend(screen, &side, frame);
	if (screen->shows_help)
		add_line(&side, "Phase      %s", text_of(frame, "phase"));
	if (json_array_size(json_object_get(frame, "presets")))
		add_line(&side, "Preset     %s", text_of(frame, "game_preset"));
	if (!text_is(frame, "phase", "idle") &&
	    !text_is(frame, "preset", text_of(frame, "game_preset")))
		add_line(&side, "Next game  %s", text_of(frame, "preset"));
	draw_progress(&side, frame);
	if (text_is(frame, "phase", "idle") && !text_is(frame, "mode", "service"))
		draw_scores(&side, frame);
	snprintf(id, sizeof(id), "about_%.20s", text_of(frame, "game"));
	if (text_is(frame, "phase", "idle") && !text_is(frame, "mode", "service") &&
	    json_is_null(json_object_get(frame, "result")) && language_english(id))
		add_wrapped(&side, language_english(id));
	for (int index = 0; figure_text(frame, index, &figure); index++) {
		if (figure.value[0])
			draw_figure(&side, &figure);
	}
	json_array_foreach(json_object_get(frame, "pads"), i, item) {
		if (flag_of(item, "lit")) {
			add_line(&side, "Lit        %zu %s", i + 1, text_of(item, "name"));
			break;
		}
	}
}

static bool is_live(const json_t *frame, const char *command)
{
	if (strcmp(command, "preset") == 0)
		return json_array_size(json_object_get(frame, "presets"));
	if (strcmp(command, "coin") == 0 && !number_of(frame, "coins_per_game"))
		return false;
	if (strcmp(command, "game") == 0 && json_array_size(json_object_get(frame, "games")) < 2)
		return false;
	if (command_find(command)->flags & COMMAND_TOGGLE)
		return !is_unknown(frame, "enabled") &&
		       strcmp(command, flag_of(frame, "enabled") ? "disable" : "enable") == 0;
	return accepts(frame, command);
}

/* Draws the player's keys that would act now, or the operator's. */
static void draw_controls(struct screen *screen, int row, const json_t *frame)
{
	/* Some games keep their result, and then a player needs Reset to play again. */
	bool needs_reset =
		json_is_object(json_object_get(frame, "result")) && flag_of(frame, "waiting");
	int column = 2;

	paint_with(&screen->terminal, PLAIN, PLAIN, A_BOLD);
	for (int i = 0; i < screen_control_count; i++) {
		const struct screen_control *control = &screen_controls[i];
		char text[24];
		int width = snprintf(text, sizeof(text), "[%c] %s", control->key, control->label);

		if (!is_live(frame, control->command) ||
		    (control->for_operator != screen->shows_help &&
		     !(needs_reset && control->key == 'r')))
			continue;
		paint_text(row, column, COLS - column, text);
		screen->control[i] = (struct area){ row, column, 1, width };
		column += width + (COLS < 80 ? 1 : 2);
	}
}

static void draw_footer(struct screen *screen, const json_t *frame, const char *refusal)
{
	const json_t *fault = json_array_get(json_object_get(frame, "faults"), 0);
	const json_t *warning = json_array_get(json_object_get(frame, "warnings"), 0);
	int pads = (int)json_array_size(json_object_get(frame, "pads"));
	struct area lines = { LINES - 3, 2, 3, COLS - 3 };

	paint_with(&screen->terminal, AMBER, PLAIN, A_NORMAL);
	fault = fault ? fault : warning;
	if (fault && !*refusal)
		add_line(&lines, "%s: %s", text_of(fault, "code"), text_of(fault, "message"));
	else
		add_line(&lines, "%s", refusal);
	draw_controls(screen, lines.top++, frame);
	paint_with(&screen->terminal, PLAIN, PLAIN, A_NORMAL);
	add_line(&lines, "Pads: keys 1-%d%s, or click. [?] %s [q] Quit", MIN(pads, 9),
		 pads > 9 ? " and [letters]" : "", screen->shows_help ? "Back" : "Help");
}

void screen_draw(struct screen *screen, const json_t *frame, const char *refusal)
{
	struct area title = { 0, 2, 2, COLS - 2 };
	int height = LINES - 4, width = MIN(COLS - SIDE_WIDTH - 2, 3 * height);

	erase();
	memset(screen->pad, 0, sizeof(screen->pad));
	memset(screen->control, 0, sizeof(screen->control));
	paint_with(&screen->terminal, PLAIN, PLAIN, A_BOLD);
	if (LINES < MIN_ROWS || COLS < MIN_COLUMNS) {
		add_line(&title, "Too small: needs %dx%d", MIN_COLUMNS, MIN_ROWS);
		add_line(&title, "[q] Quit");
	} else if (!frame) {
		add_line(&title, "Waiting for the cabinet.  [q] Quit");
		add_line(&title, "%s", refusal);
	} else {
		add_line(&title, "SIMON CABINET   %s", text_of(frame, "game"));
		draw_pads(screen, (struct area){ 1, 2, height, width },
			  json_object_get(frame, "pads"));
		draw_side(screen, (struct area){ 2, width + 3, height - 1, SIDE_WIDTH - 1 }, frame);
		draw_footer(screen, frame, refusal);
	}
	refresh();
}
