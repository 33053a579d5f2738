/* Reads simon.ini into a struct config, and prints the result. */
#pragma once

#include <limits.h>
#include <stdio.h>

#include "board/settings/settings.h"
#include "config/diagnostics.h"
#include "config/network.h"
#include "core/presets.h"

#define CONFIG_FILE_LIMIT 65536
#define OVERRIDES_SIZE 8192

enum csv_dialect {
	CSV_COMMA,
	CSV_SEMICOLON,
};

/* 0.50 EUR is 50 units with 2 decimals. */
struct money {
	int units, decimals;
	char currency[16];
};

/* Plain data, zeroed before it is filled: it may be copied, and compared as bytes. */
struct config {
	char name[65]; /* if empty, the host name is used */
	int csv;       /* an enum csv_dialect */
	struct money coin_value;
	struct rules rules; /* with no preset */
	struct presets presets;
	char pad_presets[MAX_PADS * (PRESET_NAME_LIMIT + 2)];
	int64_t overrides[OVERRIDES_SIZE / sizeof(int64_t)]; /* see schema/overrides.h */
	struct board_settings board;
	char pad_name[MAX_PADS][48];
	char timezone[48];
	bool clock_module; /* a DS3231 is fitted, so it needs its lines in config.txt */
	struct web_settings web;
	struct mqtt_settings mqtt;
};

/*
 * Both functions return true if there were no errors. After an error, only `web` and `mqtt` may be
 * used. They stay valid so that the operator can still learn of the error over the network.
 */
bool config_read(struct config *config, const char *path, struct diagnostics *diagnostics);
bool config_parse(struct config *config, const char *bytes, size_t size,
		  struct diagnostics *diagnostics);
/* Returns a number that differs between any two contents of a file. It fits in a double. */
int64_t config_revision(const char *bytes, size_t size);
/* Finds the folder from which the relative paths of the config at `path` start. */
bool config_folder(const char *path, char folder[PATH_MAX]);
/* Finds the folder for the sounds that are uploaded. That is the config's own, unless it is /etc.
 */
bool config_sound_folder(const char *path, char folder[PATH_MAX]);
void config_defaults(struct config *config);
bool config_is_default(const struct config *config);
bool config_equal(const struct config *a, const struct config *b);

/*
 * Prints every setting as a config file with the same meaning. Passwords and URLs are left out, but
 * a game's secret settings are not, so the result must not be shown to a watcher.
 */
void config_print(const struct config *config, FILE *out);
/* Draws the 40-pin header, with what is wired to each pin. */
void config_print_wiring(const struct config *config, FILE *out);
