/* Applies the form's changes to the config, checks the result, and has simon-admin save it. */
#include <string.h>
#include <unistd.h>

#include "common/clock.h"
#include "common/must.h"
#include "tools/admin/protocol.h"
#include "tools/web/settings/file.h"
#include "tools/web/settings/first.h"
#include "tools/web/settings/handlers.h"

#define MAX_CHANGES 1000
#define SAVE_TRIES 5
#define RELOAD_TIMEOUT SECONDS(3)

struct edit {
	const struct task *task;
	json_t *request;
	struct settings_file old, new;
	bool password_given; /* that of the broker */
};

/* The functions below return a refusal, or NULL to go on. */

static json_t *apply_change(struct edit *edit, const json_t *change)
{
	const char *section = text_of(change, "section"), *name = text_of(change, "key");
	const char *value = json_string_value(json_object_get(change, "value"));
	char why[WHY_SIZE];
	int pad;
	const struct key *key = lines_key(&edit->new.lines, section, name, &pad, why);

	/* A preset that an earlier change has removed keeps its place until the lines are read
	 * again. */
	if (!key) {
		size_t size;
		char *bytes = lines_bytes(&edit->new.lines, &size);

		lines_free(&edit->new.lines);
		lines_read(&edit->new.lines, bytes, size);
		free(bytes);
		key = lines_key(&edit->new.lines, section, name, &pad, why);
	}
	if (!key || !value)
		return make_refusal("usage",
				    key ? "a change needs a text as its value; load the page again"
					: why);
	edit->password_given |= key->offset == offsetof(struct config, mqtt.password);
	if (lines_set(&edit->new.lines, key, pad, value))
		return NULL;
	return settings_refuse_key(
		section, name,
		"that cannot be written in simon.ini; keep it to one short line, with "
		"only one kind of quotation mark");
}

/* Only a line with an error may be disabled, so that no key can be moved to another section. */
static void disable_lines(struct edit *edit)
{
	const json_t *number, *problem;
	size_t i, j;

	json_array_foreach(json_object_get(edit->request, "ignore"), i, number) {
		json_array_foreach(edit->old.problems, j, problem) {
			if (flag_of(problem, "error") && number_of(problem, "line") &&
			    json_equal(number, json_object_get(problem, "line"))) {
				lines_disable(&edit->new.lines, number_of(problem, "line"));
				break;
			}
		}
	}
}

/*
 * A change with `was` may replace only that value. Any other request may be applied only to the
 * revision that its author saw. `was` does not count for a hidden value, or it could be guessed.
 */
static json_t *check_seen(struct edit *edit, json_int_t revision)
{
	const json_t *changes = json_object_get(edit->request, "changes"), *change;
	bool needs_revision = !json_array_size(changes) ||
			      json_array_size(json_object_get(edit->request, "ignore"));
	json_t *conflicts = json_array(), *refusal = NULL;
	size_t i;

	json_array_foreach(changes, i, change) {
		const char *section = text_of(change, "section"), *name = text_of(change, "key");
		int pad;
		const struct key *key =
			lines_key(&edit->old.lines, section, name, &pad, (char[WHY_SIZE]){ 0 });
		const char *now = key ? settings_shown_value(&edit->old, key, pad) : NULL;

		if (!key)
			continue;
		if (!now || !json_is_string(json_object_get(change, "was")))
			needs_revision = true;
		else if (!text_is(change, "was", now) && !text_is(change, "value", now))
			json_array_append_new(conflicts, json_pack("{ss ss ss}", "section", section,
								   "key", name, "value", now));
	}
	if (json_array_size(conflicts) || (needs_revision && revision != edit->old.revision)) {
		refusal = make_refusal("ignored", STALE_MESSAGE);
		json_object_set(refusal, "conflicts", conflicts);
	}
	json_decref(conflicts);
	return refusal;
}

static json_t *apply_changes(struct edit *edit)
{
	const json_t *changes = json_object_get(edit->request, "changes");
	json_t *refusal = NULL;

	if (json_array_size(changes) + json_array_size(json_object_get(edit->request, "ignore")) >
	    MAX_CHANGES)
		return refusal_of("usage", "there are more than %d changes; send fewer",
				  MAX_CHANGES);
	edit->new.lines = edit->old.lines;
	edit->old.lines = (struct lines){ 0 };
	disable_lines(edit);
	for (size_t i = 0; !refusal && i < json_array_size(changes); i++)
		refusal = apply_change(edit, json_array_get(changes, i));
	return refusal;
}

static json_t *check_new(struct edit *edit)
{
	const struct mqtt_settings *was = &edit->old.config.mqtt, *mqtt = &edit->new.config.mqtt;

	settings_check(&edit->new, edit->task, true);
	if (edit->new.errors)
		return json_pack("{sb ss ss sO}", "ok", false, "error", "usage", "message",
				 "there is a mistake, so nothing was saved", "problems",
				 edit->new.problems);
	/* Otherwise the stored password could be read by pointing the cabinet at another server. */
	if (*mqtt->password && *mqtt->broker.host && !edit->password_given &&
	    (strcmp(mqtt->broker.host, was->broker.host) != 0 ||
	     mqtt->broker.port != was->broker.port || mqtt->broker.tls != was->broker.tls ||
	     strcmp(mqtt->ca_file, was->ca_file) != 0))
		return settings_refuse_key("mqtt", "password",
					   "the broker has changed; type its password again");
	return NULL;
}

static bool wiring_differs(const struct config *a, const struct config *b)
{
	bool differs = a->board.display.driver != b->board.display.driver ||
		       a->board.display.bus != b->board.display.bus ||
		       strcmp(a->board.header, b->board.header) != 0 ||
		       strcmp(a->board.pixels.device, b->board.pixels.device) != 0;

	FOR_EACH_KEY(key) {
		differs |= key_pins(key) && memcmp(key_field(key, a, 0), key_field(key, b, 0),
						   key->size * (size_t)key_fields(key)) != 0;
	}
	return differs;
}

static json_t *ask_to_confirm(const struct settings_file *file)
{
	char *diagram;
	size_t size;
	FILE *out = must_stream(&diagram, &size);
	json_t *reply = make_refusal("ignored", "this changes the wiring; confirm it");

	config_print_wiring(&file->config, out);
	fclose(out);
	json_object_set_new(reply, "wiring", json_string(diagram));
	json_object_set_new(reply, "header", settings_header(&file->config));
	json_object_set(reply, "warnings", file->problems);
	free(diagram);
	return reply;
}

/* Has simond read the file, and waits a little for that, so that the next state is not stale. */
static void reload(const struct task *task, int64_t revision)
{
	usec_t deadline = clock_now() + RELOAD_TIMEOUT;
	json_t *reply = ask_cabinet(task, "reload");

	while (flag_of(reply, "ok") && clock_now() < deadline &&
	       json_integer_value(json_object_get(reply, "revision")) != revision) {
		json_decref(reply);
		usleep(MS(2));
		reply = ask_cabinet(task, "config");
	}
	json_decref(reply);
}

static json_t *store(struct edit *edit)
{
	/* The first config begins to drive pins, even if they are the default ones. */
	bool must_confirm =
		!flag_of(edit->request, "confirmed") &&
		(first_is_due(edit->task) || wiring_differs(&edit->old.config, &edit->new.config));
	size_t size;
	char *bytes = lines_bytes(&edit->new.lines, &size);
	json_t *reply = ask_admin(edit->task, must_confirm ? "check-config" : "save-config",
				  json_pack("{sI}", "revision", (json_int_t)edit->old.revision),
				  bytes, size);

	if (flag_of(reply, "ok") && must_confirm) {
		json_decref(reply);
		reply = ask_to_confirm(&edit->new);
	} else if (flag_of(reply, "ok")) {
		reload(edit->task, config_revision(bytes, size));
	}
	free(bytes);
	return reply;
}

static json_t *save(struct edit *edit, json_int_t revision)
{
	const char *kind = json_string_value(json_object_get(edit->request, "kind"));
	json_t *refusal = settings_read(&edit->old, task_config(edit->task));

	if (refusal)
		return refusal;
	settings_check(&edit->old, edit->task, false);
	refusal = check_seen(edit, revision);
	if (!refusal && kind)
		refusal = first_begin(&edit->old.lines, edit->task, kind);
	refusal = refusal ? refusal : apply_changes(edit);
	refusal = refusal ? refusal : check_new(edit);
	if (!refusal && kind)
		refusal = first_check_secrets(&edit->new.config, kind);
	return refusal ? refusal : store(edit);
}

json_t *settings_save(const struct task *task)
{
	static struct edit edit;
	json_t *request = task_json(task), *reply = NULL, *list;
	json_int_t revision = 0;

	if (json_unpack(request, "{sI s?o s?o s?o s?o !}", "revision", &revision, "changes", &list,
			"ignore", &list, "confirmed", &list, "kind", &list) < 0)
		reply = make_refusal("usage",
				     "send JSON that has the form's revision, and only the "
				     "fields that remote.md lists");
	/* simon-admin refuses if another save came after the file was read here; so read it again.
	 */
	for (int left = SAVE_TRIES; !reply; left--) {
		memset(&edit, 0, sizeof(edit));
		edit.task = task;
		edit.request = request;
		reply = save(&edit, revision);
		if (left > 1 && text_is(reply, "message", STALE_MESSAGE) &&
		    !json_object_get(reply, "conflicts")) {
			json_decref(reply);
			reply = NULL;
		}
		settings_free(&edit.old);
		settings_free(&edit.new);
	}
	json_decref(request);
	return reply;
}
