/* The state of the saved settings and of the radio, and the requests for Wi-Fi and the clock. */
#include <inttypes.h>
#include <string.h>
#include <unistd.h>

#include "common/entropy.h"
#include "common/must.h"
#include "common/text.h"
#include "config/syntax/ini.h"
#include "tools/admin/protocol.h"
#include "tools/shared/notes.h"
#include "tools/web/settings/file.h"
#include "tools/web/settings/handlers.h"

/* Returns the words of one of simon-wifi's notes, or null. */
static json_t *read_note(const struct task *task, const char *file)
{
	json_t *notes = notes_read(NOTES_DIR, file), *note = json_array_get(notes, 0);
	char *words = note && !task->scratch ? note_words(note) : NULL;
	json_t *text = json_pack("s?", words);

	free(words);
	json_decref(notes);
	return text;
}

static const char *state_of(const json_t *loaded, int64_t revision)
{
	if (!flag_of(loaded, "ok"))
		return "unknown";
	if (json_integer_value(json_object_get(loaded, "revision")) != revision)
		return "not read";
	if (flag_of(loaded, "refused"))
		return "refused";
	return flag_of(loaded, "waits") ? "waits" : "in force";
}

static bool restart_is_due(const struct task *task)
{
	char path[PATH_MAX];

	return access(task->scratch ? settings_sound_path(task, basename(RESTART_MARKER), path)
				    : RESTART_MARKER,
		      F_OK) == 0;
}

json_t *settings_state(const struct task *task)
{
	static struct settings_file file;
	json_t *reply = settings_read(&file, task_config(task)), *loaded;
	char host[HOST_NAME_MAX + 1] = "";

	if (reply)
		return reply;
	gethostname(host, sizeof(host) - 1);
	loaded = ask_cabinet(task, "config");
	reply = json_pack("{sb sb ss sI ss sO? so so}", "ok", true, "restart", restart_is_due(task),
			  "host", text_sanitize(host), "revision", (json_int_t)file.revision,
			  "state", state_of(loaded, file.revision), "waits_until",
			  json_object_get(loaded, "waits_until"), "wifi", read_note(task, "wifi"),
			  "hotspot", read_note(task, "hotspot"));
	json_decref(loaded);
	settings_free(&file);
	return reply;
}

/* Returns false if the value would not stay one line, or cannot be quoted. */
static bool write_line(FILE *out, const char *key, const char *value)
{
	const char *quote = ini_quote(value);
	struct lines lines;
	bool fits = lines_read(&lines, value, strlen(value)) && lines.count == 1 && quote;

	if (fits)
		fprintf(out, "%s = %s%s%s\r\n", key, quote, value, quote);
	lines_free(&lines);
	return fits;
}

json_t *system_wifi(const struct task *task)
{
	json_t *request = task_json(task), *reply;
	char *text;
	size_t size;
	FILE *out = must_stream(&text, &size);
	bool written = true;

	if (!flag_of(request, "forget")) {
		/* The number makes each file differ, so saving the same network again is a retry.
		 */
		fprintf(out, WIFI_HEADING ", as request %" PRId64 "\r\n", entropy_id());
		written = write_line(out, "name", text_of(request, "name")) &&
			  write_line(out, "password", text_of(request, "password"));
	}
	fclose(out);
	reply = written ? ask_admin(task, "save-wifi", NULL, text, size)
			: make_refusal("usage",
				       "that cannot be written in simon-wifi.txt; keep it to "
				       "one line, with only one kind of quotation mark");
	free(text);
	json_decref(request);
	return reply;
}

json_t *system_clock(const struct task *task)
{
	json_t *request = task_json(task);
	json_t *reply =
		ask_admin(task, "set-time",
			  json_pack("{sO*}", "time", json_object_get(request, "time")), NULL, 0);

	json_decref(request);
	return reply;
}

json_t *system_restart(const struct task *task)
{
	return ask_admin(task, "restart", NULL, NULL, 0);
}
