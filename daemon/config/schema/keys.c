/* Every key of simon.ini, with its default. simon.ini(5) is tested against this table. */
#include "daemon/config/schema/key.h"

#define AT(member) offsetof(struct config, member), sizeof(((struct config *)0)->member)
#define DAY SECONDS(86400)

static const char *game_name(int index)
{
	return index < GAME_COUNT ? game_types[index]->name : NULL;
}

static const char *driver_name(int index)
{
	return index < DISPLAY_DRIVER_COUNT ? display_drivers[index]->name : NULL;
}

static const char *common_name(int index)
{
	return (const char *[]){
		[COMMON_CATHODE] = "cathode", [COMMON_ANODE] = "anode", NULL
	}[index];
}

static const char *order_name(int index)
{
	return pixel_orders[index];
}

/* clang-format off */
static const char *const names[MAX_PADS] = {
	"Circle", "Triangle", "Square", "Star", "Diamond", "Heart", "Moon", "Sun",
	"Cross", "Ring", "Arrow", "Wave", "Leaf", "Bell", "Key", "Crown",
};
static const char *const colors[MAX_PADS] = {
	"green", "red", "yellow", "blue", "orange", "purple", "cyan", "pink",
	"lime", "magenta", "teal", "amber", "violet", "sky", "coral", "white",
};
/* After the first four, a pentatonic scale rises from pad 1's note. */
static const char *const pitches[MAX_PADS] = {
	"415", "310", "252", "209", "466", "523", "622", "698",
	"831", "932", "1047", "1245", "1397", "1661", "1865", "2093",
};
static const char *const buttons[MAX_PADS] = { "GPIO5", "GPIO6", "GPIO12", "GPIO13" };
static const char *const lamps[MAX_PADS] = { "GPIO22", "GPIO23", "GPIO24", "GPIO25" };

#define INPUT(control, pin) &kind_input, AT(board.button[BUTTON(control)]), pin, .word = "none"
#define OUTPUT(member, pin) &kind_output, AT(board.member), pin, .word = "none"
#define DIGIT(first) &kind_segments, offsetof(struct config, board.display.pin[first]), \
	sizeof(struct pin[SEGMENTS]), "none", .word = "none", .drivers = BIT(DISPLAY_SEGMENTS)
#define SHIFTED (BIT(DISPLAY_MAX7219) | BIT(DISPLAY_74HC595))
#define CLOCKED (BIT(DISPLAY_TM1637) | SHIFTED)

/* Keys that several games have */
#define STEPS(game, usual) &kind_number, AT(rules.game.series.steps), usual, 1, MAX_STEPS
#define LIVES(game) &kind_number, AT(rules.game.lives), "unlimited", 1, 99, "unlimited"
#define TIMEOUT(game) &kind_duration, AT(rules.game.series.timeout), "off", MS(100), DAY, "off"
#define GAP(game, usual) &kind_duration, AT(rules.game.series.gap), usual, 0, SECONDS(10)
#define SEQUENCE(game) &kind_pads, AT(rules.game.series.sequence), "random", 1, MAX_PADS, "random"

const struct key keys[] = {
	{ "cabinet", "pads", &kind_number, AT(rules.pads), "4", 2, MAX_PADS },
	{ "cabinet", "games", &kind_choices, AT(rules.games), "classic", .choice = game_name },
	{ "cabinet", "abandon", &kind_duration, AT(rules.abandon), "60s", MS(100), DAY, "off" },
	{ "cabinet", "attract", &kind_duration, AT(rules.attract), "30s", MS(100), DAY, "off" },
	{ "cabinet", "coins_per_game", &kind_number, AT(rules.coins_per_game), "0", 0, 99 },
	{ "cabinet", "seed", &kind_seed, AT(rules.seed), "random" },
	{ "cabinet", "chip", &kind_text, AT(board.header), "auto", .word = "auto" },

	{ PAD_SECTION, "name", &kind_text, AT(pad_name[0]), .by_pad = names },
	{ PAD_SECTION, "color", &kind_color, AT(rules.color[0]), .by_pad = colors },
	{ PAD_SECTION, "button", &kind_input, AT(board.button[0]), "none", .word = "none",
	  .by_pad = buttons },
	{ PAD_SECTION, "lamp", OUTPUT(output[0], "none"), .by_pad = lamps },
	{ PAD_SECTION, "pitch", &kind_pitch, AT(rules.pitch[0]), NULL, 50, 4000, .by_pad = pitches },

	{ "controls", "start", INPUT(CONTROL_START, "GPIO16") },
	{ "controls", "strict", INPUT(CONTROL_STRICT, "GPIO26") },
	{ "controls", "replay", INPUT(CONTROL_REPLAY, "none") },
	{ "controls", "next", INPUT(CONTROL_NEXT, "none") },
	{ "controls", "reset", INPUT(CONTROL_RESET, "none") },
	{ "controls", "game", INPUT(CONTROL_GAME, "none") },
	{ "controls", "service", INPUT(CONTROL_SERVICE, "none") },
	{ "controls", "coin", INPUT(CONTROL_COIN, "none") },
	{ "controls", "solve", INPUT(CONTROL_SOLVE, "none") },

	{ "buttons", "glitch", &kind_duration, AT(board.timing.glitch), "5ms", 0, SECONDS(1) },
	{ "buttons", "debounce", &kind_duration, AT(board.timing.debounce), "20ms", 0, SECONDS(1) },
	{ "buttons", "stuck", &kind_duration, AT(rules.stuck), "10s", MS(100), DAY, "off" },

	{ "outputs", "strict_lamp", OUTPUT(output[OUTPUT_STRICT], "none") },
	{ "outputs", "start_lamp", OUTPUT(output[OUTPUT_START], "none") },
	{ "outputs", "win", OUTPUT(output[OUTPUT_WIN], "none") },
	{ "outputs", "win_hold", &kind_duration, AT(rules.win_hold), "2s", MS(10), DAY,
	  "until-reset" },

	{ "display", "driver", &kind_choice, AT(board.display.driver), "tm1637",
	  .choice = driver_name },
	{ "display", "digits", &kind_number, AT(board.display.digits), "4", 2, MAX_DIGITS },
	{ "display", "brightness", &kind_percent, AT(board.display.brightness), "80%", 0, 100 },
	{ "display", "clock", OUTPUT(display.pin[DISPLAY_CLOCK], "GPIO17"), .drivers = CLOCKED },
	{ "display", "data", OUTPUT(display.pin[DISPLAY_DATA], "GPIO27"), .drivers = CLOCKED },
	{ "display", "load", OUTPUT(display.pin[DISPLAY_LOAD], "none"), .drivers = SHIFTED },
	{ "display", "bit_delay", &kind_duration, AT(board.display.bit_delay), "100us", 0, MS(2),
	  .drivers = BIT(DISPLAY_TM1637) },
	{ "display", "bus", &kind_number, AT(board.display.bus), "1", 0, 255,
	  .drivers = BIT(DISPLAY_HT16K33) },
	{ "display", "address", &kind_address, AT(board.display.address), "0x70", 0x70, 0x77,
	  .drivers = BIT(DISPLAY_HT16K33) },
	{ "display", "common", &kind_choice, AT(board.display.common), "cathode",
	  .choice = common_name, .drivers = BIT(DISPLAY_74HC595) | BIT(DISPLAY_SEGMENTS) },
	{ "display", "digit1", DIGIT(DISPLAY_DIGIT1) },
	{ "display", "digit2", DIGIT(DISPLAY_DIGIT2) },

	{ "pixels", "device", &kind_text, AT(board.pixels.device), "none", .word = "none" },
	{ "pixels", "order", &kind_choice, AT(board.pixels.order), "grb", .choice = order_name },
	{ "pixels", "per_pad", &kind_number, AT(board.pixels.per_pad), "1", 1, MAX_PIXELS / 2 },
	{ "pixels", "brightness", &kind_percent, AT(board.pixels.brightness), "40%", 0, 100 },

	{ "audio", "device", &kind_text, AT(board.sound.device), "auto", .word = "auto" },
	{ "audio", "volume", &kind_percent, AT(rules.volume), "70%", 0, 100 },
	{ "audio", "latency", &kind_duration, AT(board.sound.latency), "auto", MS(1), MS(500),
	  "auto" },
	{ "audio", "sleep_after", &kind_duration, AT(board.sound.sleep_after), "off", MS(100), DAY,
	  "off" },

	{ "classic", "steps", STEPS(classic, "20") },
	{ "classic", "first_round", &kind_number, AT(rules.classic.first_round), "1", 1, MAX_STEPS },
	{ "classic", "strict", &kind_switch, AT(rules.classic.strict), "no" },
	{ "classic", "lives", LIVES(classic) },
	{ "classic", "timeout", TIMEOUT(classic) },
	{ "classic", "speed_up_at", &kind_numbers, AT(rules.classic.speed_up_at), "5, 9, 13", 2,
	  MAX_STEPS, "none" },
	{ "classic", "note_length", &kind_durations, AT(rules.classic.note_length),
	  "600ms, 480ms, 380ms, 280ms", MS(10), SECONDS(10) },
	{ "classic", "gap", GAP(classic, "100ms") },
	{ "classic", "sequence", SEQUENCE(classic) },

	{ "practice", "steps", STEPS(practice, "5") },
	{ "practice", "note_length", &kind_duration, AT(rules.practice.note_length), "350ms", MS(10),
	  SECONDS(10) },
	{ "practice", "gap", GAP(practice, "150ms") },
	{ "practice", "timeout", TIMEOUT(practice) },
	{ "practice", "sequence", SEQUENCE(practice) },
	{ "practice", "show_key", &kind_switch, AT(rules.practice.show_key), "no" },

	{ "grid", "first_level", &kind_number, AT(rules.grid.first_level), "3", 1, MAX_PADS },
	{ "grid", "last_level", &kind_number, AT(rules.grid.last_level), "7", 1, MAX_PADS },
	{ "grid", "wins_per_level", &kind_number, AT(rules.grid.wins_per_level), "3", 1, 99 },
	{ "grid", "blink", &kind_duration, AT(rules.grid.blink), "200ms", MS(10), SECONDS(10) },
	{ "grid", "lives", LIVES(grid) },
};
/* clang-format on */

const int key_count = LENGTH(keys);
