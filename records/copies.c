#include <errno.h>
#include <inttypes.h>
#include <string.h>

#include "common/entropy.h"
#include "common/file.h"
#include "common/log.h"
#include "common/sparse.h"
#include "records/copies.h"
#include "records/fields.h"
#include "records/ledger.h"
#include "records/records.h"
#include "records/stats.h"

static const char *const names[COPIES] = { RECORDS_FILE, RECORDS_FILE ".copy" };

/* Sets the document's checksum. Returns false if it had a different one. */
static bool renew_checksum(json_t *document)
{
	json_t *old = json_incref(json_object_get(document, "checksum"));
	bool was_right;

	json_object_del(document, "checksum");
	json_object_set_new(document, "checksum", json_sprintf("%016" PRIx64, hash_json(document)));
	/* Versions before 1.2 wrote no checksum. */
	was_right = !old || json_equal(old, json_object_get(document, "checksum"));
	json_decref(old);
	return was_right;
}

/* Sets `text` to NULL if the copy is absent, and to "" if it cannot be the text of any records. */
static int read_copy(int folder, int copy, char **text)
{
	size_t size;

	*text = file_read(folder, names[copy], RECORDS_LIMIT, &size);
	if (*text && strlen(*text) != size)
		**text = '\0';
	if (!*text && errno == EFBIG)
		*text = must_alloc(1);
	return *text || errno == ENOENT ? 0 : -1;
}

/* Returns whether a known version wrote the document, and only its number has been damaged. */
static bool has_damaged_version(json_t *document)
{
	json_t *checksum = json_incref(json_object_get(document, "checksum"));
	bool found = false;

	for (int version = 1; checksum && version <= RECORDS_VERSION; version++) {
		json_object_set_new(document, "version", json_integer(version));
		json_object_set(document, "checksum", checksum);
		found |= renew_checksum(document);
	}
	json_decref(checksum);
	return found;
}

/* Replaces `document` by the parsed text. A `confirmed` text is whole whatever its checksum. */
static enum records_state parse(const char *text, bool confirmed, json_t **document,
				struct records *records)
{
	enum records_state state;

	json_decref(*document);
	*document = json_loads(text, JSON_REJECT_DUPLICATES, NULL);
	state = records_from_json(*document, records);
	if (state == RECORDS_READY && !renew_checksum(*document) && !confirmed)
		return RECORDS_UNREADABLE;
	if (state == RECORDS_TOO_NEW && !confirmed && has_damaged_version(*document))
		return RECORDS_UNREADABLE;
	return state;
}

static enum records_state choose_copy(struct copies *copies, struct records *records)
{
	char **text = copies->known;
	/* Equal copies are not damaged, even with a wrong checksum: someone has edited both. */
	bool confirmed = text[0] && text[1] && strcmp(text[0], text[1]) == 0;

	for (int copy = 0; copy < COPIES; copy++) {
		enum records_state state =
			parse(text[copy] ? text[copy] : "", confirmed, &copies->document, records);

		if (state == RECORDS_UNREADABLE)
			continue;
		if (!confirmed) {
			free(text[!copy]);
			text[!copy] = NULL;
		}
		return state;
	}
	copies->lost = text[0] || text[1];
	copies_destroy(copies);
	copies->document = json_object();
	sparse_clear(records, sizeof(*records));
	records->origin = entropy_id();
	return RECORDS_READY;
}

/* In version 1 several cards may share an origin, so this one takes a new one for its new counts.
 */
static void leave_version_1(json_t *document, struct records *records)
{
	json_object_set_new(document, "ledger", ledger_open(NULL, records));
	stats_forget_version_1(document);
	records->origin = entropy_id();
	FOR_EACH_SCOREBOARD(board, &records->scoreboards)
		board->is_brought = true;
}

enum records_state copies_load(struct copies *copies, int folder, struct records *records)
{
	enum records_state state;

	copies_destroy(copies);
	for (int copy = 0; copy < COPIES; copy++) {
		if (read_copy(folder, copy, &copies->known[copy]) < 0)
			return RECORDS_UNREADABLE;
	}
	state = choose_copy(copies, records);
	if (state == RECORDS_READY &&
	    json_integer_value(json_object_get(copies->document, "version")) == 1)
		leave_version_1(copies->document, records);
	for (size_t age = 0; age < RECENT_RESTORES; age++)
		records->restore_id[age] = json_integer_value(
			json_array_get(json_object_get(copies->document, "restore_ids"), age));
	return state;
}

/* Returns whether the records that are being saved hold all that the `found` ones do. */
static bool supersedes(const struct copies *copies, const struct records *records,
		       const json_t *document, const struct records *found)
{
	json_t *ours, *theirs;
	bool covers;

	if (found->origin == records->origin)
		return records_descend(records, found);
	ours = ledger_open(json_object_get(copies->document, "ledger"), records);
	theirs = ledger_open(json_object_get(document, "ledger"), found);
	covers = ledger_covers(ours, theirs);
	json_decref(theirs);
	json_decref(ours);
	return covers;
}

/* Renames a copy before it is overwritten, unless `records` hold all that its `text` does. */
static int protect(const struct copies *copies, int folder, int copy, const char *text,
		   const struct records *records)
{
	json_t *document = NULL;
	struct records *found = must_alloc(sizeof(*found));
	enum records_state state = parse(text, false, &document, found);
	bool is_old = state == RECORDS_READY && supersedes(copies, records, document, found);

	json_decref(document);
	free(found);
	errno = EPROTO;
	if (state == RECORDS_TOO_NEW)
		return -1;
	if (is_old)
		return 0;
	if (file_set_aside(folder, names[copy], ".bad") < 0)
		return -1;
	log_line(LOG_WARNING, "%s %s, and was set aside with the ending .bad", names[copy],
		 state == RECORDS_READY ? "held other records" : "was damaged");
	return 0;
}

/* One copy, during a save. */
struct replacement {
	char *old; /* see read_copy() */
	int fd;	   /* of the prepared file, or -1 if there is none */
	int error; /* an errno, or 0 */
};

static struct replacement prepare_copy(int folder, int copy, const char *text)
{
	struct replacement replacement = { .fd = -1 };
	int result = read_copy(folder, copy, &replacement.old);

	if (result == 0 && !(replacement.old && strcmp(replacement.old, text) == 0))
		result = replacement.fd = file_prepare(folder, names[copy], text);
	replacement.error = result < 0 ? errno : 0;
	return replacement;
}

static int commit_copy(struct copies *copies, int folder, int copy,
		       const struct replacement *replacement, const struct records *records)
{
	const char *old = replacement->old, *known = copies->known[copy];

	errno = replacement->error;
	if (replacement->fd < 0)
		return errno ? -1 : 0;
	if (old && !(known && strcmp(old, known) == 0) &&
	    protect(copies, folder, copy, old, records) < 0)
		return file_discard(folder, names[copy], replacement->fd);
	if (file_commit(folder, names[copy], replacement->fd) < 0)
		return -1;
	copies->unsynced = true;
	return 0;
}

/* Replaces the copies in their order, and stops at the first failure. */
static int save_text(struct copies *copies, int folder, const char *text,
		     const struct records *records)
{
	struct replacement replacement[COPIES];
	int result = 0;

	for (int copy = 0; copy < COPIES; copy++)
		replacement[copy] = prepare_copy(folder, copy, text);
	for (int copy = 0; copy < COPIES; copy++) {
		if (result == 0)
			result = commit_copy(copies, folder, copy, &replacement[copy], records);
		else if (replacement[copy].fd >= 0)
			file_discard(folder, names[copy], replacement[copy].fd);
		if (result == 0) {
			free(copies->known[copy]);
			copies->known[copy] = strdup(text);
		}
		free(replacement[copy].old);
	}
	return result;
}

static bool is_zero(const json_t *value)
{
	return json_is_array(value) ? !json_array_size(value)
				    : json_is_integer(value) && !json_integer_value(value);
}

static void delete_zeros(json_t *counts)
{
	const char *name;
	json_t *value;
	void *next;

	json_object_foreach_safe(counts, next, name, value) {
		if (is_zero(value))
			json_object_del(counts, name);
	}
}

/* A field that is absent reads as 0. The file is written often, so it should be small. */
static void leave_out_zeros(json_t *document)
{
	const char *name;
	json_t *game;

	for (const struct field *field = records_layout->fields; field->name; field++) {
		if (field->kind == FIELD_OVERRIDE &&
		    is_zero(json_object_get(document, field->name)))
			json_object_del(document, field->name);
	}
	delete_zeros(json_object_get(document, "books"));
	delete_zeros(json_object_get(document, "periods"));
	delete_zeros(json_object_get(document, "period_start"));
	delete_zeros(json_object_get(json_object_get(document, "cleared"), "books"));
	json_object_foreach(json_object_get(document, "games"), name, game)
		delete_zeros(game);
}

int copies_save(struct copies *copies, int folder, const struct records *records)
{
	json_t *ids = json_array();
	char *text;
	int result;

	records_to_json(copies->document, records);
	for (int age = 0; age < RECENT_RESTORES && records->restore_id[age]; age++)
		json_array_append_new(ids, json_integer(records->restore_id[age]));
	json_object_set_new(copies->document, "restore_ids", ids);
	leave_out_zeros(copies->document);
	renew_checksum(copies->document);
	text = json_dumps(copies->document, JSON_COMPACT);
	result = text ? save_text(copies, folder, text, records) : -1;
	free(text);
	return result;
}

void copies_destroy(struct copies *copies)
{
	json_decref(copies->document);
	copies->document = NULL;
	for (int copy = 0; copy < COPIES; copy++) {
		free(copies->known[copy]);
		copies->known[copy] = NULL;
	}
}
