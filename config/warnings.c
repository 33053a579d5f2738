#include <errno.h>
#include <fnmatch.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "common/clip.h"
#include "config/languages.h"
#include "config/missing.h"
#include "config/pins/buses.h"
#include "config/pins/uses.h"
#include "config/schema/overrides.h"
#include "config/warnings.h"

#define warn_at(parser, field, ...)                                                                \
	diagnose_warning((parser)->diagnostics, parser_line(parser, field), __VA_ARGS__)

static bool matches(const char *pattern, const char *text)
{
	return fnmatch(pattern, text, FNM_EXTMATCH | FNM_CASEFOLD) == 0;
}

static const char *risk_of(const struct pin_use *use)
{
	int gpio = use->pin->line;

	if (gpio <= 1)
		return "is reserved for a HAT's ID chip, which is read at boot";
	if (gpio <= 3 && (!use->key->kind->is_input || !use->pin->active_low))
		return "has a fixed pull-up for I2C, so it suits only a button to ground";
	if (gpio == 14 || gpio == 15)
		return "belongs to the serial console, which is active during boot";
	return NULL;
}

static void warn_of_pins(struct parser *parser)
{
	FOR_EACH_PIN(use, parser->config) {
		const struct pin *pin = use.pin;

		if (pin->chip[0] == '/')
			warn_at(parser, pin,
				"%s is a path, not the name of a GPIO chip; write GPIO17, a "
				"chip's label and line as in gpiochip2:3, or an encoder's key as "
				"in input1:BTN_TRIGGER",
				pin->chip);
		if (pin_on_header(pin) && risk_of(&use))
			warn_at(parser, pin,
				"GPIO%d (header pin %d) %s; another pin is safer for %s", pin->line,
				header_position(pin->line), risk_of(&use), pin->role);
	}
}

/*
 * Warns about sound HATs that use more pins than I2S does. Several boards share each ALSA card
 * name, so this cannot be an error.
 */
static void warn_of_hat(struct parser *parser)
{
	static const struct {
		const char *card, *board, *part;
		uint32_t gpios;
	} hats[] = {
		{ "*hifiberry*", "a HiFiBerry MiniAmp", "mute control", BIT(16) | BIT(26) },
		{ "*hifiberry*", "a HiFiBerry DAC+", "I2C bus", BIT(2) | BIT(3) },
		{ "*@(digiamp|iqaudio)*", "a DigiAMP+", "mute control", BIT(22) },
		{ "*[:=]@(dac|pro)?(,*)", "a Raspberry Pi DAC+ or DAC Pro", "I2C or I2S bus",
		  BIT(2) | BIT(3) | FIRST_BITS(4) << 18 },
	};
	const char *device = parser->config->board.sound.device;

	for (int i = 0; i < LENGTH(hats); i++) {
		FOR_EACH_PIN(use, parser->config) {
			if (pin_on_header(use.pin) && (hats[i].gpios & BIT(use.pin->line)) &&
			    matches(hats[i].card, device))
				warn_at(parser, device,
					"if this card is %s, its %s uses GPIO%d; give %s another "
					"pin",
					hats[i].board, hats[i].part, use.pin->line, use.pin->role);
		}
	}
}

static void warn_of_sound(struct parser *parser)
{
	const char *device = parser->config->board.sound.device;

	if (matches("?(GPIO|BCM|PIN|BOARD|J8:)?([ _-])+([0-9])", device) || device[0] == '/')
		warn_at(parser, device,
			"'%.60s' is not the name of a sound card; write auto, none, or a name that "
			"aplay -L lists. For a buzzer on a pin, set [buzzer] pin",
			device);
	else if (matches("*@(:|CARD=)+([0-9])?(,*)", device))
		warn_at(parser, device,
			"card numbers can change at each boot; write auto, or the card's name "
			"as in plughw:CARD=Device,DEV=0 (aplay -L lists them)");
}

static void warn_of_sound_files(struct parser *parser)
{
	const struct board_settings *board = &parser->config->board;

	for (int i = 0; i < CLIP_COUNT; i++) {
		const char *path = board->sound_file[i];
		char problem[CLIP_PROBLEM_SIZE] = "";
		struct decoding decoding;

		if (*path && strcmp(board->sound.device, SOUND_NONE) == 0) {
			strcpy(problem, "only a sound card plays files; set [audio] device");
		} else if (*path && parser->diagnostics->thorough &&
			   !explain_missing_file(path, problem, sizeof(problem))) {
			clip_decode(&decoding, path, 0);
			clip_finish(&decoding, true, &(struct clip){ 0 }, problem);
		}
		if (*problem)
			warn_at(parser, path, "%.200s: %s", path, problem);
	}
}

/*
 * Returns whether an output is active from power-up until the daemon requests its pin. GPIO0 to 8
 * start high, and GPIO14 goes high when the serial console starts.
 */
static bool powers_up_active(int gpio, bool active_low)
{
	return gpio == 14 || (gpio <= 8) != active_low;
}

/* Returns a free GPIO that keeps a relay of this polarity off at power-up, or -1. */
static int safe_relay_pin(const struct config *config, bool active_low)
{
	/* The pins that buses rarely need come first. */
	static const int candidates[] = { 4,  5,  6,  7,  8,  26, 27, 25, 24, 23, 22,
					  17, 16, 13, 12, 20, 21, 19, 18, 11, 10, 9 };
	struct buses buses;
	uint32_t taken = 0;

	buses_find(config, &buses);
	FOR_EACH_PIN(use, config)
		taken |= pin_on_header(use.pin) ? BIT(use.pin->line) : 0;
	for (int i = 0; i < LENGTH(candidates); i++) {
		int gpio = candidates[i];

		if (!(taken & BIT(gpio)) && !buses.gpio[gpio].role &&
		    !powers_up_active(gpio, active_low))
			return gpio;
	}
	return -1;
}

static void warn_of_relay(struct parser *parser, const struct pin *pin)
{
	int better = safe_relay_pin(parser->config, pin->active_low);
	const char *name = strchr(pin->role, ' ') + 1;
	char fix[48];

	if (pin->chip[0])
		warn_at(parser, pin,
			"an expander that loses power stops driving its outputs, and the cabinet "
			"cannot always detect that; put %s on a header pin",
			name);
	if (!pin_on_header(pin) || !powers_up_active(pin->line, pin->active_low))
		return;
	if (better >= 0)
		snprintf(fix, sizeof(fix), "use GPIO%d", better);
	else
		snprintf(fix, sizeof(fix), "free one of %s for it",
			 pin->active_low ? "GPIO4 to GPIO8" : "GPIO16 to GPIO27");
	warn_at(parser, pin,
		"GPIO%d is %s at power-up, so the %s output would be active during each boot; %s",
		pin->line, pin->active_low ? "low" : "high", name, fix);
}

static void warn_of_unused_outputs(struct parser *parser)
{
	const struct rules *rules = &parser->config->rules;
	const struct pin *output = parser->config->board.output, *motor = &output[OUTPUT_MOTOR];
	bool pays = false;

	for (int i = 0; i < rules->games.count; i++)
		pays |= catalog_pays(rules->games.item[i]);
	if (output[OUTPUT_WIN].wired && !pays)
		warn_at(parser, &output[OUTPUT_WIN],
			"none of the games activates the win output, so only Solve can; add a game "
			"such as classic to [cabinet] games");
	/* A preset may have the price and the tickets. */
	FOR_EACH_OVERRIDE(each, parser->config) {
		if (catalog_find(each.key->section) < 0)
			return;
	}
	if (output[OUTPUT_COIN_ACCEPT].wired && !rules->coins_per_game)
		warn_at(parser, &output[OUTPUT_COIN_ACCEPT],
			"in free play coin_accept is never active; set [cabinet] coins_per_game");
	if (motor->wired && !rules->coins_per_game)
		warn_at(parser, motor, "free play earns no tickets; set [cabinet] coins_per_game");
	else if (motor->wired && !rules->tickets.per_round && !rules->tickets.per_win &&
		 !rules->tickets.least)
		warn_at(parser, motor, "no game earns a ticket; set per_round or per_win");
	else if (motor->wired && !pays)
		warn_at(parser, motor,
			"none of the games pays tickets; add a game such as classic to [cabinet] "
			"games");
}

static bool is_paid_and_endless(const struct rules *rules, int id)
{
	return rules->coins_per_game && numbers_find(&rules->games, id) >= 0 &&
	       catalog_endless(rules, id);
}

/* For a preset, `normal` are the rules without it, which have had their own warnings. */
static void warn_of_price(struct parser *parser, const struct rules *normal)
{
	const struct rules *rules = &parser->config->rules;

	for (int id = 0; id < catalog_count; id++) {
		const char *name = catalog_game(id)->name;

		if (is_paid_and_endless(rules, id) && !(normal && is_paid_and_endless(normal, id)))
			warn_at(parser, &rules->coins_per_game,
				"a paid game of %s cannot be lost, so one coin buys unlimited "
				"tries; set %s%s%slives",
				name, normal ? "" : "[", name, normal ? "." : "] ");
	}
	/* A control with an invalid pin counts as not wired. Do not report that twice. */
	if (rules->coins_per_game && !(rules->wired & BIT(CONTROL_COIN)) &&
	    !(normal && normal->coins_per_game) && !parser->diagnostics->errors)
		warn_at(parser, &rules->coins_per_game,
			"games have a price, but there is no coin input, so only simonctl coin can "
			"buy one; set [controls] coin");
}

static void warn_of_controls(struct parser *parser)
{
	const struct rules *rules = &parser->config->rules;
	const struct contact_timing *timing = &parser->config->board.timing;
	bool has_start = rules->wired & BIT(CONTROL_START);

	if (rules->coins_per_game && !parser_line(parser, &rules->pad_starts))
		warn_at(parser, &rules->coins_per_game,
			"any pad starts a paid game, so a faulty pad can spend the credits; %sset "
			"pad_starts = no (or yes, to accept that risk)",
			has_start ? "" : "wire Start and ");
	if (!rules->pad_starts && !has_start)
		warn_at(parser, &rules->pad_starts,
			"no button can start a game; set [controls] start, or pad_starts = yes");
	if (rules_latch(rules) && !(rules->wired & BIT(CONTROL_RESET)))
		warn_at(parser, rules->latch ? (const void *)&rules->latch : &rules->win_hold,
			"there is no Reset button, so after a win only the console or simonctl "
			"reset lets anyone "
			"play again; set [controls] reset");
	if (rules->stuck && timing->debounce >= rules->stuck)
		warn_at(parser,
			parser_line(parser, &rules->stuck) ? &rules->stuck : &timing->debounce,
			"debounce is not shorter than stuck, so every press will count as a stuck "
			"button; lower debounce, or raise stuck");
}

static void warn_of_pixels(struct parser *parser)
{
	const struct pixel_settings *pixels = &parser->config->board.pixels;

	if (pixels->device[0] && pixels->device[0] != '/')
		warn_at(parser, pixels->device,
			"'%s' is not an SPI device; wire the chain to GPIO10, and write "
			"/dev/spidev0.0",
			pixels->device);
	if (matches("*spidev1.*", pixels->device))
		warn_at(parser, pixels->device,
			"before the Pi 5, SPI 1 has no DMA, and its pauses garble the pixels; wire "
			"the chain to GPIO10, and write /dev/spidev0.0");
	if (pixels->pads * pixels->per_pad > MAX_WELL_TIMED_PIXELS)
		warn_at(parser, &pixels->per_pad,
			"a chain of more than %d pixels is sent with a timing that newer WS2812s "
			"may misread; write per_pad = %d or less",
			MAX_WELL_TIMED_PIXELS, MAX_WELL_TIMED_PIXELS / pixels->pads);
}

static void warn_of_secret(struct parser *parser)
{
	const struct web_settings *web = &parser->config->web;

	if (web->links && !*web->secret)
		warn_at(parser, &web->links,
			"links do not work without a secret; set [web] secret");
	if (web_secret_is_short(web->secret))
		warn_at(parser, web->secret,
			"the secret is short enough to be guessed; write at least 8 characters");
	if (web_secret_is_short(web->admin_secret))
		warn_at(parser, web->admin_secret,
			"admin_secret is short enough to be guessed; write at least 8 characters");
	if (*web->hotspot.password && !web_has_secret(web) && !parser->bad_web)
		warn_at(parser, web->hotspot.password,
			"the console on the hotspot will only watch; set [web] admin_secret");
}

/* Only /etc is checked, because the boot partition has no permissions to set. */
static void warn_of_file_mode(struct parser *parser)
{
	const char *file = parser->diagnostics->file;
	struct stat status;

	if (!parser->diagnostics->thorough || !matches("/etc/*", file) || stat(file, &status) < 0 ||
	    !(status.st_mode & S_IROTH))
		return;
	FOR_EACH_KEY(key) {
		const void *field = key_field(key, parser->config, 0);
		bool is_set = !key_is_unset(key, field);

		FOR_EACH_OVERRIDE(each, parser->config)
			is_set |= each.key == key && !key_is_unset(key, each.value);
		if (key->secret && is_set) {
			warn_at(parser, field,
				"every user of this computer can read %s; give the file the group "
				"simon and mode 640",
				key->name);
			return;
		}
	}
}

/* Only a missing file is reported, because simon-mqtt has other permissions than this process. */
static void warn_of_tls_files(struct parser *parser)
{
	const struct mqtt_settings *mqtt = &parser->config->mqtt;
	const char *paths[] = { mqtt->ca_file, mqtt->cert_file, mqtt->key_file };

	for (int i = 0; parser->diagnostics->thorough && i < LENGTH(paths); i++) {
		char problem[WHY_SIZE];

		if (*paths[i] && explain_missing_file(paths[i], problem, sizeof(problem)))
			warn_at(parser, paths[i], "%.200s: %s", paths[i], problem);
		else if (*paths[i] && access(paths[i], F_OK) < 0 && errno == ENOENT)
			warn_at(parser, paths[i],
				"%s does not exist, so simon-mqtt cannot start; copy the file "
				"there, or correct the path",
				paths[i]);
	}
}

static void warn_of_show(struct parser *parser)
{
	const struct web_settings *web = &parser->config->web;
	struct languages known;

	if (web->show.on && !*web->listen.host && !*web->hotspot.password)
		warn_at(parser, &web->show.on, "no screen can reach the cabinet; set [web] listen");
	if (!parser->diagnostics->thorough)
		return;
	known = languages_list(parser->diagnostics->file);
	for (int i = 0; i < known.count; i++)
		language_read(known.code[i], parser->diagnostics, NULL, NULL);
	for (int i = 0; i < LENGTH(web->show.language); i++) {
		const char *code = web->show.language[i];
		bool is_known = !*code;

		for (int each = 0; each < known.count; each++)
			is_known |= strncmp(code, known.code[each], strlen(known.code[each])) == 0;
		if (!is_known)
			warn_at(parser, code,
				"there is no language %s, so English takes its place; write en, "
				"fr, de "
				"or es, or put a file " LANGUAGE_FILE_PREFIX
				"%s.txt beside this one",
				code, code);
	}
}

void config_warn(struct parser *parser)
{
	warn_of_pins(parser);
	warn_of_sound(parser);
	warn_of_sound_files(parser);
	warn_of_hat(parser);
	warn_of_pixels(parser);
	FOR_EACH_BIT(output, parser->config->rules.outputs_wired &
				     (RELAYS | BIT(OUTPUT_MOTOR) | BIT(OUTPUT_COIN_METER)))
		warn_of_relay(parser, &parser->config->board.output[output]);
	warn_of_unused_outputs(parser);
	warn_of_price(parser, NULL);
	warn_of_secret(parser);
	warn_of_file_mode(parser);
	warn_of_tls_files(parser);
	warn_of_show(parser);
	/* A control with an invalid pin counts as not wired. Do not report that twice. */
	if (!parser->diagnostics->errors)
		warn_of_controls(parser);
}

static void warn_of_easy_win(struct parser *trial, const struct rules *normal)
{
	const struct rules *rules = &trial->config->rules;

	for (int i = 0; (rules->outputs_wired & BIT(OUTPUT_WIN)) && i < rules->games.count; i++) {
		int id = rules->games.item[i];
		bool is_same = memcmp(&rules->settings[id], &normal->settings[id],
				      sizeof(rules->settings[id])) == 0;

		if (catalog_pays(id) && (numbers_find(&normal->games, id) < 0 ||
					 !(is_same || catalog_is_harder(rules, normal, id))))
			diagnose_warning(
				trial->diagnostics, 0,
				"a player can choose this with a pad, and its game of %s, which "
				"may be easier, also fires the win output; if you do not want "
				"that, take it out of [cabinet] pad_presets",
				catalog_game(id)->name);
	}
}

void config_warn_of_preset(struct parser *trial, const struct rules *normal, bool of_pad)
{
	warn_of_price(trial, normal);
	if (of_pad)
		warn_of_easy_win(trial, normal);
}
