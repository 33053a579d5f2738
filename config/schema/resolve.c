#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/text.h"
#include "config/schema/overrides.h"
#include "config/schema/resolve.h"
#include "config/syntax/words.h"

struct game_checker {
	struct checker checker; /* must be first: the callbacks cast it to this struct */
	struct parser *parser;
};

/* Returns false if either value already has an error. A second error would only repeat it. */
static bool both_valid(const struct parser *parser, const void *a, const void *b)
{
	return !parser_refused(parser, a) && !parser_refused(parser, b);
}

static enum origin origin_of(struct checker *checker, const void *field)
{
	const struct parser *parser = ((struct game_checker *)checker)->parser;

	if (parser_refused(parser, field))
		return ORIGIN_REFUSED;
	return parser_line(parser, field) ? ORIGIN_GIVEN : ORIGIN_DEFAULT;
}

__attribute__((format(printf, 4, 5))) static void
report_conflict(struct checker *checker, const void *a, const void *b, const char *format, ...)
{
	struct parser *parser = ((struct game_checker *)checker)->parser;
	int first = parser_line(parser, a), second = parser_line(parser, b);
	char text[WHY_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(text, sizeof(text), format, arguments);
	va_end(arguments);
	if (both_valid(parser, a, b))
		diagnose_error(parser->diagnostics, MAX(first, second), "%s", text);
}

static void resolve_games(struct parser *parser)
{
	struct rules *rules = &parser->config->rules;

	for (int id = 0; id < catalog_count; id++) {
		bool offered = numbers_find(&rules->games, id) >= 0;
		struct game_checker own = { { rules, offered, origin_of, report_conflict },
					    parser };

		if (catalog_game(id)->check)
			catalog_game(id)->check(&rules->settings[id], &own.checker);
	}
}

static void resolve_tickets(struct parser *parser)
{
	const struct ticket_rules *tickets = &parser->config->rules.tickets;

	if (tickets->most && tickets->least > tickets->most)
		diagnose_error(parser->diagnostics,
			       MAX(parser_line(parser, &tickets->least),
				   parser_line(parser, &tickets->most)),
			       "least is %d, but most is %d; lower least, or raise most",
			       tickets->least, tickets->most);
}

/* Keeps the derived keys as they were written, for the presets. Then it completes a single tempo.
 */
static void resolve_derived(struct parser *parser)
{
	struct config *config = parser->config;

	FOR_EACH_KEY(key) {
		void *field = key_field(key, config, 0), *kept;
		struct game_settings written;

		if (!key->derived || !parser_line(parser, field))
			continue;
		memcpy(&written, field, key->size);
		kept = config->presets.count ? override_add(config, 0, key) : &written;
		if (!kept)
			diagnose_error(parser->diagnostics,
				       parser->preset_line[config->presets.count],
				       TOO_MANY_OVERRIDES);
		else
			memcpy(kept, field, key->size);
		key_reset(key, config, 0);
		key_replace(key, field, &written);
	}
}

void config_resolve_rules(struct parser *parser)
{
	resolve_games(parser);
	resolve_tickets(parser);
}

static bool is_permutation(const struct numbers *places, int count)
{
	for (int place = 1; place <= count && places->count; place++) {
		if (places->count != count || numbers_find(places, place) < 0)
			return false;
	}
	return true;
}

static void resolve_display(struct parser *parser)
{
	struct display_settings *display = &parser->config->board.display;
	const struct display_model *driver = &display_models[display->driver];

	if (!parser_line(parser, &display->digits))
		display->digits = driver->usual_digits;
	if (display->digits > driver->most_digits &&
	    both_valid(parser, &display->digits, &display->driver))
		diagnose_error(parser->diagnostics, parser_line(parser, &display->digits),
			       "%s drives at most %d digits; write 1 to %d", driver->name,
			       driver->most_digits, driver->most_digits);
	parser->config->rules.digits = display->digits;
	if (!is_permutation(&display->order.places, display->digits) &&
	    both_valid(parser, &display->digits, &display->driver))
		diagnose_error(parser->diagnostics, parser_line(parser, &display->order),
			       "there are %d digits, so order must list 1 to %d, each once; "
			       "correct it, or set digits",
			       display->digits, display->digits);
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

static void clear_key(const struct key *key, struct config *config, int pad)
{
	key_reset(key, config, pad);
	if (key_pins(key))
		memset(key_field(key, config, pad), 0, key->size);
}

void config_clear_unused(struct config *config)
{
	FOR_EACH_KEY(key) {
		if (key->drivers && !(key->drivers & BIT(config->board.display.driver)))
			clear_key(key, config, 0);
		for (int pad = config->rules.pads; key_of_pad(key) && pad < MAX_PADS; pad++)
			clear_key(key, config, pad);
	}
	if (config->board.display.digits == 1)
		memset(&config->board.display.pin[DISPLAY_DIGIT2], 0, sizeof(struct pin[SEGMENTS]));
}

static void warn_of_unused_pads(struct parser *parser)
{
	int pads = parser->config->rules.pads;

	for (int pad = pads; pad < MAX_PADS; pad++) {
		int line = 0;

		FOR_EACH_KEY(key)
			line = line || !key_of_pad(key)
				       ? line
				       : parser->lines[key - keys_table()][pad].number;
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

	if (same_word(device, SOUND_NONE) || same_word(device, "off") || same_word(device, "no"))
		strcpy(device, SOUND_NONE);
}

bool config_folder(const char *path, char folder[PATH_MAX])
{
	char copy[PATH_MAX];

	snprintf(copy, sizeof(copy), "%s", path);
	return realpath(dirname(copy), folder);
}

bool config_sound_folder(const char *path, char folder[PATH_MAX])
{
	if (!config_folder(path, folder))
		return false;
	if (strcmp(folder, "/etc") == 0)
		strcpy(folder, "/var/lib/simon-sounds");
	return true;
}

/* Makes a relative path absolute, because the last good config is stored in another folder. */
static void resolve_path(struct parser *parser, char *path, size_t size)
{
	char folder[PATH_MAX], whole[2 * PATH_MAX];

	if (!*path || *path == '/')
		return;
	/* Accept backslashes, as Windows users write them. */
	for (char *at = path; (at = strchr(at, '\\'));)
		*at = '/';
	if (!config_folder(parser->diagnostics->file, folder))
		return;
	if ((size_t)snprintf(whole, sizeof(whole), "%s/%s", folder, path) >= size)
		diagnose_error(parser->diagnostics, parser_line(parser, path),
			       "the path is too long; shorten it, so that the full path has at "
			       "most %zu bytes",
			       size - 1);
	else if (!ini_quote(whole))
		diagnose_error(parser->diagnostics, parser_line(parser, path),
			       "the full path holds both kinds of quotation mark before a ; or #; "
			       "rename the file or its folder");
	else
		strcpy(path, text_sanitize(whole));
}

/* Makes a sound's name into its path, if a sound of that name has been uploaded. */
static void find_uploaded(const struct parser *parser, char name[CLIP_PATH_SIZE])
{
	char folder[PATH_MAX], own[PATH_MAX], path[CLIP_PATH_SIZE];

	if (*name && !strpbrk(name, "/\\") && config_folder(parser->diagnostics->file, own) &&
	    config_sound_folder(parser->diagnostics->file, folder) && strcmp(folder, own) != 0 &&
	    snprintf(path, sizeof(path), "%s/%s", folder, name) < CLIP_PATH_SIZE &&
	    access(path, F_OK) == 0)
		strcpy(name, path);
}

static void resolve_sound_files(struct parser *parser)
{
	for (int i = 0; i < CLIP_COUNT; i++) {
		find_uploaded(parser, parser->config->board.sound_file[i]);
		resolve_path(parser, parser->config->board.sound_file[i], CLIP_PATH_SIZE);
	}
}

static void resolve_mqtt(struct parser *parser)
{
	struct mqtt_settings *mqtt = &parser->config->mqtt;
	struct address *broker = &mqtt->broker;
	int errors_before = parser->diagnostics->errors;

	resolve_path(parser, mqtt->ca_file, sizeof(mqtt->ca_file));
	resolve_path(parser, mqtt->cert_file, sizeof(mqtt->cert_file));
	resolve_path(parser, mqtt->key_file, sizeof(mqtt->key_file));
	if (*mqtt->cert_file && !*mqtt->key_file)
		diagnose_error(parser->diagnostics, parser_line(parser, mqtt->cert_file),
			       "a client certificate needs its private key; set key_file, or "
			       "remove cert_file");
	if (*mqtt->key_file && !*mqtt->cert_file)
		diagnose_error(parser->diagnostics, parser_line(parser, mqtt->key_file),
			       "a private key needs its client certificate; set cert_file, or "
			       "remove key_file");
	broker->tls |= *broker->host &&
		       (*mqtt->ca_file || *mqtt->cert_file || broker->port == MQTT_TLS_PORT);
	if (broker->port < 0)
		broker->port = broker->tls ? MQTT_TLS_PORT : MQTT_PORT;
	/* As in parser_finish(): simon-mqtt must not run on settings that have an error. */
	if (parser->diagnostics->errors > errors_before)
		memset(mqtt, 0, sizeof(*mqtt));
}

static void resolve_secrets(struct parser *parser)
{
	struct web_settings *web = &parser->config->web;

	if (!*web->admin_secret || strcmp(web->admin_secret, web->secret) != 0)
		return;
	diagnose_error(parser->diagnostics, parser_line(parser, web->admin_secret),
		       "admin_secret is the same as secret, so every operator could change the "
		       "settings; choose another");
	memset(web->admin_secret, 0, sizeof(web->admin_secret));
}

void config_resolve(struct parser *parser)
{
	parser->config->rules.calls_on_win = *parser->config->web.callback[NOTICE_WON];
	resolve_derived(parser);
	config_resolve_rules(parser);
	resolve_display(parser);
	resolve_pixels(parser);
	resolve_sound(parser);
	resolve_sound_files(parser);
	resolve_mqtt(parser);
	resolve_secrets(parser);
	warn_of_unused_pads(parser);
}
