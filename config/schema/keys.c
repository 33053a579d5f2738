/* Every key of simon.ini, with its default. simon.ini(5) is tested against this table. */
#include <pthread.h>
#include <string.h>

#include "common/must.h"
#include "config/schema/keys.h"
#include "config/schema/kinds.h"
#include "core/catalog.h"
#include "core/names.h"

#define AT(member) offsetof(struct config, member), sizeof(((struct config *)0)->member)

static const char *game_name(int index)
{
	return index < catalog_count ? catalog_game(index)->name : NULL;
}

static const char *driver_name(int index)
{
	return index < DISPLAY_DRIVER_COUNT ? display_models[index].name : NULL;
}

static const char *voice_name(int index)
{
	return index < VOICE_COUNT ? voice_models[index].name : NULL;
}

static const char *common_name(int index)
{
	return (const char *[]){
		[COMMON_CATHODE] = "cathode", [COMMON_ANODE] = "anode", NULL
	}[index];
}

static const char *csv_name(int index)
{
	return (const char *[]){
		[CSV_COMMA] = "comma", [CSV_SEMICOLON] = "semicolon", NULL
	}[index];
}

static const char *buzzer_name(int index)
{
	return (const char *[]){
		[BUZZER_PASSIVE] = "passive", [BUZZER_ACTIVE] = "active", NULL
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
#define SOUND(clip) PATH(board.sound_file[clip])
#define PATH(member) &kind_path, AT(member), "none", .word = "none"
#define TEXT(member) &kind_text, AT(member), "none", .word = "none"
#define WEEKDAY(day) &kind_opening, AT(rules.hours.weekday[day]), "usual", .word = "usual"
#define SHIFTED (BIT(DISPLAY_MAX7219) | BIT(DISPLAY_74HC595))
#define CLOCKED (BIT(DISPLAY_TM1637) | SHIFTED)

static const struct numbers first_game = { .count = 1 };

static const struct key own_keys[] = {
	{ "cabinet", "name", &kind_label, AT(name), "auto", .word = "auto" },
	{ "cabinet", "pads", &kind_number, AT(rules.pads), "4", 2, MAX_PADS },
	{ "cabinet", "games", &kind_choices, AT(rules.games), .default_value = &first_game,
	  .choice = game_name, .in_presets = true },
	{ "cabinet", "abandon", &kind_duration, AT(rules.abandon), "60s", MS(100), DAY, "off" },
	{ "cabinet", "attract", &kind_duration, AT(rules.attract), "30s", MS(100), DAY, "off" },
	{ "cabinet", "coins_per_game", &kind_number, AT(rules.coins_per_game), "0", 0, 99,
	  .in_presets = true },
	{ "cabinet", "coin_value", &kind_money, AT(coin_value), "none", .word = "none" },
	{ "cabinet", "pad_starts", &kind_switch, AT(rules.pad_starts), "yes" },
	{ "cabinet", "pad_presets", &kind_label, AT(pad_presets), "none", .word = "none" },
	{ "cabinet", "enabled", &kind_switch, AT(rules.enabled), "yes" },
	{ "cabinet", "csv", &kind_choice, AT(csv), "comma", .choice = csv_name },
	{ "cabinet", "seed", &kind_seed, AT(rules.seed), "random" },
	{ "cabinet", "chip", &kind_device, AT(board.header), "auto", .word = "auto" },

	{ PAD_SECTION, "name", &kind_label, AT(pad_name[0]), .pad_defaults = names },
	{ PAD_SECTION, "color", &kind_color, AT(rules.color[0]), .pad_defaults = colors },
	{ PAD_SECTION, "button", &kind_input, AT(board.button[0]), "none", .word = "none",
	  .pad_defaults = buttons },
	{ PAD_SECTION, "lamp", OUTPUT(output[0], "none"), .pad_defaults = lamps },
	{ PAD_SECTION, "pitch", &kind_pitch, AT(rules.pitch[0]), NULL, 50, 4000,
	  .pad_defaults = pitches },
	{ PAD_SECTION, "sound", SOUND(0) },

	{ "controls", "start", INPUT(CONTROL_START, "GPIO16") },
	{ "controls", "strict", INPUT(CONTROL_STRICT, "GPIO26") },
	{ "controls", "replay", INPUT(CONTROL_REPLAY, "none") },
	{ "controls", "next", INPUT(CONTROL_NEXT, "none") },
	{ "controls", "reset", INPUT(CONTROL_RESET, "none") },
	{ "controls", "game", INPUT(CONTROL_GAME, "none") },
	{ "controls", "service", INPUT(CONTROL_SERVICE, "none") },
	{ "controls", "coin", INPUT(CONTROL_COIN, "none") },
	{ "controls", "solve", INPUT(CONTROL_SOLVE, "none") },
	{ "controls", "hint", INPUT(CONTROL_HINT, "none") },
	{ "controls", "enable", INPUT(CONTROL_ENABLE, "none") },

	{ INPUT_SECTION, "device", &kind_text, AT(board.input[0]), "auto", .word = "auto" },

	{ "buttons", "glitch", &kind_duration, AT(board.timing.glitch), "5ms", 0, SECONDS(1) },
	{ "buttons", "debounce", &kind_duration, AT(board.timing.debounce), "20ms", 0, SECONDS(1) },
	{ "buttons", "coin_pulse", &kind_duration, AT(board.coin_pulse), "15ms", 0, SECONDS(1) },
	{ "buttons", "stuck", &kind_duration, AT(rules.stuck), "10s", MS(100), DAY, "off" },

	{ "outputs", "strict_lamp", OUTPUT(output[OUTPUT_STRICT], "none") },
	{ "outputs", "start_lamp", OUTPUT(output[OUTPUT_START], "none") },
	{ "outputs", "win", OUTPUT(output[OUTPUT_WIN], "none") },
	{ "outputs", "win_hold", &kind_duration, AT(rules.win_hold), "2s", MS(10), DAY,
	  "until-reset" },
	{ "outputs", "latch", &kind_switch, AT(rules.latch), "no" },
	{ "outputs", "turn_lamp", OUTPUT(output[OUTPUT_TURN], "none") },
	{ "outputs", "playing", OUTPUT(output[OUTPUT_PLAYING], "none") },
	{ "outputs", "mistake", OUTPUT(output[OUTPUT_MISTAKE], "none") },
	{ "outputs", "round", OUTPUT(output[OUTPUT_ROUND], "none") },
	{ "outputs", "fault", OUTPUT(output[OUTPUT_FAULT], "none") },
	{ "outputs", "coin_accept", OUTPUT(output[OUTPUT_COIN_ACCEPT], "none") },
	{ "outputs", "coin_meter", OUTPUT(output[OUTPUT_COIN_METER], "none") },
	{ "outputs", "always_on", &kind_outputs, offsetof(struct config, board.output[OUTPUT_ALWAYS_ON]),
	  sizeof(struct pin[MAX_ALWAYS_ON]), "none", .word = "none" },

	{ "tickets", "motor", OUTPUT(output[OUTPUT_MOTOR], "none") },
	{ "tickets", "notch", INPUT(CONTROL_NOTCH, "none") },
	{ "tickets", "per_round", &kind_number, AT(rules.tickets.per_round), "0", 0, 99,
	  .in_presets = true },
	{ "tickets", "per_win", &kind_number, AT(rules.tickets.per_win), "0", 0, 9999,
	  .in_presets = true },
	{ "tickets", "least", &kind_number, AT(rules.tickets.least), "0", 0, 9999,
	  .in_presets = true },
	{ "tickets", "most", &kind_number, AT(rules.tickets.most), "unlimited", 1, 9999,
	  "unlimited", .in_presets = true },
	{ "tickets", "jam", &kind_duration, AT(rules.tickets.jam), "3s", MS(100), SECONDS(60) },

	{ "display", "driver", &kind_choice, AT(board.display.driver), "tm1637",
	  .choice = driver_name },
	{ "display", "digits", &kind_number, AT(board.display.digits), "4", 1, MAX_DIGITS },
	{ "display", "order", &kind_order, AT(board.display.order), "normal", 1, MAX_DIGITS,
	  "normal" },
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

	{ "pixels", "device", &kind_device, AT(board.pixels.device), "none", .word = "none" },
	{ "pixels", "order", &kind_choice, AT(board.pixels.order), "grb", .choice = order_name },
	{ "pixels", "per_pad", &kind_number, AT(board.pixels.per_pad), "1", 1, MAX_PIXELS / 2 },
	{ "pixels", "brightness", &kind_percent, AT(board.pixels.brightness), "40%", 0, 100 },

	{ "audio", "device", &kind_device, AT(board.sound.device), "auto", .word = "auto" },
	{ "audio", "volume", &kind_percent, AT(rules.volume), "70%", 0, 100 },
	{ "audio", "voice", &kind_choice, AT(board.sound.voice), "organ", .choice = voice_name },
	{ "audio", "guide", &kind_switch, AT(rules.guide), "no" },
	{ "audio", "mixer", &kind_percent, AT(board.sound.mixer), "keep", 1, 100, "keep" },
	{ "audio", "latency", &kind_duration, AT(board.sound.latency), "auto", MS(1), MS(500),
	  "auto" },
	{ "audio", "sleep_after", &kind_duration, AT(board.sound.sleep_after), "off", MS(100), DAY,
	  "off" },

	{ "sounds", "start", SOUND(CLIP_OF(CUE_START)) },
	{ "sounds", "round", SOUND(CLIP_OF(CUE_ROUND)) },
	{ "sounds", "mistake", SOUND(CLIP_OF(CUE_MISTAKE)) },
	{ "sounds", "win", SOUND(CLIP_OF(CUE_WIN)) },
	{ "sounds", "loss", SOUND(CLIP_OF(CUE_LOSS)) },
	{ "sounds", "best", SOUND(CLIP_OF(CUE_BEST)) },
	{ "sounds", "coin", SOUND(CLIP_OF(CUE_COIN)) },
	{ "sounds", "attract", SOUND(CLIP_OF(CUE_ATTRACT)) },

	{ "buzzer", "pin", OUTPUT(buzzer.pin, "none") },
	{ "buzzer", "type", &kind_choice, AT(board.buzzer.type), "passive", .choice = buzzer_name },
	{ "buzzer", "octave", &kind_number, AT(board.buzzer.octave), "0", 0, 3 },

	{ "hours", "open", &kind_opening, AT(rules.hours.usual), "always", .word = "always" },
	{ "hours", "monday", WEEKDAY(0) },
	{ "hours", "tuesday", WEEKDAY(1) },
	{ "hours", "wednesday", WEEKDAY(2) },
	{ "hours", "thursday", WEEKDAY(3) },
	{ "hours", "friday", WEEKDAY(4) },
	{ "hours", "saturday", WEEKDAY(5) },
	{ "hours", "sunday", WEEKDAY(6) },
	{ "hours", "closed_on", &kind_closures, AT(rules.hours.closed_on), "none", .word = "none" },
	{ "hours", "timezone", &kind_zone, AT(timezone), "system", .word = "system" },
	{ "hours", "clock_module", &kind_switch, AT(clock_module), "no" },

	{ "mqtt", "broker", &kind_broker, AT(mqtt.broker), "off", .word = "off" },
	{ "mqtt", "user", TEXT(mqtt.user) },
	{ "mqtt", "password", TEXT(mqtt.password), .secret = true },
	{ "mqtt", "ca_file", PATH(mqtt.ca_file) },
	{ "mqtt", "cert_file", PATH(mqtt.cert_file) },
	{ "mqtt", "key_file", PATH(mqtt.key_file) },
	{ "mqtt", "name", &kind_topic, AT(mqtt.name), "auto", .word = "auto" },
	{ "mqtt", "commands", &kind_switch, AT(mqtt.commands), "no" },
	{ "mqtt", "discovery", &kind_switch, AT(mqtt.discovery), "no" },
	{ "mqtt", "show_key", &kind_switch, AT(mqtt.show_key), "no" },

	{ "hotspot", "password", &kind_passphrase, AT(web.hotspot.password), "none", .word = "none",
	  .secret = true },
	{ "hotspot", "always", &kind_switch, AT(web.hotspot.always), "no" },

	{ "show", "languages", &kind_languages, AT(web.show.language), "en" },
	{ "show", "title", &kind_label, AT(web.show.title), "auto", .word = "auto" },

	/* [web] must be last, because make_table() appends its on_EVENT keys. */
	{ "web", "listen", &kind_listen, AT(web.listen), "off", .word = "off" },
	{ "web", "secret", TEXT(web.secret), .secret = true },
	{ "web", "admin_secret", TEXT(web.admin_secret), .secret = true },
	{ "web", "links", &kind_switch, AT(web.links), "no" },
	{ "web", "show", &kind_switch, AT(web.show.on), "no" },
};

static const struct key own_preset_keys[] = {
	{ PRESET_SECTION, "hours", &kind_opening, AT(presets.hours[0]), "none", .word = "none" },
	{ PRESET_SECTION, "days", &kind_weekdays, AT(presets.days[0]), "all", .word = "all" },
};
/* clang-format on */

static struct key *table, *preset_table;

static struct key game_key(int id, const struct setting *setting)
{
	static const struct kind *const kinds[] = {
		[SETTING_NUMBER] = &kind_number,       [SETTING_SWITCH] = &kind_switch,
		[SETTING_CHOICE] = &kind_choice,       [SETTING_DURATION] = &kind_duration,
		[SETTING_NUMBERS] = &kind_numbers,     [SETTING_PADS] = &kind_pads,
		[SETTING_DURATIONS] = &kind_durations, [SETTING_SWITCH_OR] = &kind_switch_or,
	};
	const struct game_info *game = catalog_game(id);

	return (struct key){
		.section = game->name,
		.name = setting->name,
		.kind = kinds[setting->type],
		.offset = offsetof(struct config, rules.settings) +
			  (size_t)id * sizeof(struct game_settings) + setting->offset,
		.size = setting->size,
		.least = setting->least,
		.most = setting->most,
		.word = setting->word,
		.choice = setting->choice,
		.secret = setting->secret,
		.needed_to_play = true,
		.in_presets = true,
		.derived = setting->derived,
		.default_value = (const char *)game->defaults + setting->offset,
	};
}

static struct key callback_key(enum notice_type event)
{
	static char key_names[NOTICE_CHANGE][16];
	struct key key = {
		"web",		key_names[event],      &kind_url,     AT(web.callback[0]), "none",
		.word = "none", .omit_if_unset = true, .secret = true
	};

	snprintf(key_names[event], sizeof(key_names[0]), "on_%s", notice_names[event]);
	key.offset += event * key.size;
	return key;
}

static void make_preset_table(size_t most)
{
	struct key *end = preset_table =
		must_alloc((most + LENGTH(own_preset_keys) + 1) * sizeof(*end));

	for (const struct key *key = table; key->name; key++) {
		if (!key->in_presets)
			continue;
		*end = *key;
		end->section = PRESET_SECTION;
		end->name = must_format("%s.%s", key->section, key->name);
		end++->base = key;
	}
	memcpy(end, own_preset_keys, sizeof(own_preset_keys));
}

static void make_table(void)
{
	size_t count = LENGTH(own_keys) + NOTICE_CHANGE;
	struct key *end;

	for (int id = 0; id < catalog_count; id++) {
		for (const struct setting *row = catalog_game(id)->settings; row->name; row++)
			count++;
	}
	table = must_alloc((count + 1) * sizeof(*table));
	end = mempcpy(table, own_keys, sizeof(own_keys));
	for (enum notice_type event = 0; event < NOTICE_CHANGE; event++)
		*end++ = callback_key(event);
	for (int id = 0; id < catalog_count; id++) {
		for (const struct setting *row = catalog_game(id)->settings; row->name; row++)
			*end++ = game_key(id, row);
	}
	make_preset_table(count);
}

const struct key *keys_table(void)
{
	static pthread_once_t once = PTHREAD_ONCE_INIT;

	pthread_once(&once, make_table);
	return table;
}

const struct key *keys_of_presets(void)
{
	keys_table();
	return preset_table;
}

size_t keys_count(void)
{
	size_t count = 0;

	FOR_EACH_KEY(key)
		count++;
	return count;
}
