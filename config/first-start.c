#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "common/file.h"
#include "common/must.h"
#include "config/first-start.h"
#include "config/lines.h"
#include "config/syntax/decode.h"

#define STAND_IN                                                                                   \
	"[hotspot]\n"                                                                              \
	"; The password of the cabinet's own Wi-Fi network\n"                                      \
	"\n"                                                                                       \
	"[web]\n"                                                                                  \
	"; The console. admin_secret opens all of it, and secret opens all but Settings.\n"        \
	"listen = 0.0.0.0:8080\n"

struct reader {
	struct lines lines;
	struct diagnostics *diagnostics;
	bool has_password;
};

static void set(struct reader *reader, const char *section, const char *name,
		const struct ini_setting *setting)
{
	char why[WHY_SIZE], field[sizeof(struct web_settings)] = "";
	int pad;
	const struct key *key = lines_key(&reader->lines, section, name, &pad, why);

	if (!key_parse(key, setting->value, field, why))
		diagnose_error(reader->diagnostics, setting->line, "%s", why);
	else if (key_is_unset(key, field) || !key_check(key, setting->value, why) ||
		 !lines_set(&reader->lines, key, pad, setting->value))
		diagnose_error(
			reader->diagnostics, setting->line,
			"that cannot be used; write a password of 8 to 63 letters and digits");
}

static void read_section(void *context, int line, const char *name)
{
	diagnose_error(((struct reader *)context)->diagnostics, line,
		       "this file has no sections; keep only the line that begins with password =");
}

static void read_setting(void *context, const struct ini_setting *setting)
{
	struct reader *reader = context;

	if (strcasecmp(setting->name, "listen") == 0) {
		set(reader, "web", "listen", setting);
	} else if (strcasecmp(setting->name, "password") != 0) {
		diagnose_error(
			reader->diagnostics, setting->line,
			"the line must begin with password =, and the password must follow it");
	} else if (*setting->value) {
		set(reader, "hotspot", "password", setting);
		if (!reader->diagnostics->errors)
			set(reader, "web", "admin_secret", setting);
		reader->has_password = true;
	}
}

static char *parse(const char *bytes, size_t size, struct diagnostics *diagnostics)
{
	struct reader reader = { .diagnostics = diagnostics };
	char *text = config_decode(bytes, size, diagnostics), *stand_in;

	lines_read(&reader.lines, STAND_IN, strlen(STAND_IN));
	if (text)
		ini_read(text, &(struct ini_handler){ read_section, read_setting, &reader },
			 diagnostics);
	if (!diagnostics->errors && !reader.has_password)
		diagnose_error(
			diagnostics, 0,
			"there is no password; write a line of password = and 8 to 63 letters "
			"and digits of your own");
	stand_in = diagnostics->errors ? NULL : lines_bytes(&reader.lines, &size);
	lines_free(&reader.lines);
	free(text);
	return stand_in;
}

char *first_start_text(const char *path, struct diagnostics *diagnostics)
{
	char *file, *bytes, *text = NULL;
	size_t size;

	if (access(path, F_OK) == 0 || errno != ENOENT)
		return NULL;
	file = must_format("%.*s" SETUP_FILE, (int)(basename(path) - path), path);
	bytes = file_read(AT_FDCWD, file, FILE_LIMIT, &size);
	diagnostics->file = SETUP_FILE;
	if (bytes)
		text = parse(bytes, size, diagnostics);
	else if (errno != ENOENT)
		diagnose_error(diagnostics, 0,
			       "cannot read the file: %s; save it again as plain text",
			       strerror(errno));
	free(bytes);
	free(file);
	return text;
}

char *first_start_read(const char *path, size_t *size)
{
	char *text = first_start_text(path, &(struct diagnostics){ 0 });

	if (!text)
		return file_read(AT_FDCWD, path, CONFIG_FILE_LIMIT, size);
	*size = strlen(text);
	return text;
}
