/* Downloads a backup, says what an uploaded one holds, restores it, and undoes a restore. */
#include <limits.h>
#include <stdlib.h>
#include <string.h>

#include "common/entropy.h"
#include "records/restoring.h"
#include "tools/web/settings/ask.h"
#include "tools/web/settings/handlers.h"

/* Each job is a process of its own. */
static struct holdings holdings;

struct backup_days {
	json_t *dates; /* a set */
	int64_t last;  /* the latest date, in days since 1970 */
};

json_t *records_download(const struct task *task)
{
	char name[NAME_MAX];

	if (holdings_open(&holdings, task->socket, true)) {
		const char *date = text_of(holdings.reply, "date");

		snprintf(name, sizeof(name), "simon-backup-%s-%s.json",
			 text_of(holdings.reply, "name"), *date ? date : "undated");
		holdings_back_up(&holdings, task_download(BYTES, name));
	}
	return task_finish(&holdings);
}

static bool note_date(void *context, const struct day *day)
{
	struct backup_days *days = context;

	if (day->clock_set) {
		json_object_setn_new_nocheck(days->dates, (const char *)&day->date,
					     sizeof(day->date), json_true());
		days->last = MAX(days->last, day->date);
	}
	return true;
}

/* Describes `records`, less what `before` has. */
static json_t *describe(const struct records *records, const struct records *before)
{
	return json_pack(
		"{sI sI sI sI}", "plays",
		(json_int_t)(plays_of(records->counts.game) - plays_of(before->counts.game)),
		"coins", (json_int_t)(records->counts.meters.coins - before->counts.meters.coins),
		"credits", (json_int_t)(records->credits - before->credits), "tickets_owed",
		(json_int_t)(records->tickets_owed - before->tickets_owed));
}

/* The reply has an id to restore the backup with. A restore with that id is never repeated. */
static json_t *preview(const struct backup *backup, const struct backup_days *days)
{
	static const struct records nothing;
	struct records after = holdings.records;
	json_t *reply;

	restoring_do(holdings.kept, &after, backup, 0, false);
	reply = json_pack("{sb sI sO? sO? sO si so? so}", "ok", true, "id",
			  (json_int_t)entropy_id(), "name", backup->name, "date", backup->date,
			  "cabinet", json_object_get(holdings.reply, "name"), "days",
			  (int)json_object_size(days->dates), "last_day",
			  days->last ? json_integer(days->last) : NULL, "adds",
			  describe(&after, &holdings.records));
	json_object_update_new(reply, describe(&backup->records, &nothing));
	return reply;
}

json_t *records_inspect(const struct task *task)
{
	static struct backup backup;
	struct backup_days days = { json_object() };
	char problem[PROBLEM_SIZE];
	json_t *reply = NULL, *refusal;

	if (!backup_read(task->body, &backup, note_date, &days, problem))
		reply = refusal_of("usage", "%s", problem);
	else if (holdings_open(&holdings, task->socket, false))
		reply = preview(&backup, &days);
	refusal = task_finish(&holdings);
	backup_free(&backup);
	json_decref(days.dates);
	return reply ? reply : refusal;
}

json_t *records_last_restore(const struct task *task)
{
	json_t *reply = NULL, *refusal;

	if (holdings_open(&holdings, task->socket, false))
		reply = json_pack("{sb so?}", "ok", true, "restore",
				  holdings_last_restore(&holdings));
	refusal = task_finish(&holdings);
	return reply ? reply : refusal;
}

/* Restores the body, or undoes the restore, whose id is in the path. */
static json_t *change(const struct task *task, bool is_undo)
{
	int64_t id = strtoll(task->name, NULL, 10);
	struct client client;
	json_t *reply;

	if (!client_open(&client, task->socket, true))
		return make_refusal(
			"ignored", "the cabinet does not answer, so nothing is changed; try again");
	reply = is_undo ? client_undo_restore(&client, id)
			: client_restore(&client, task->body, id);
	client_close(&client);
	if (reply && !text_is(reply, "error", "unfinished")) {
		if (text_is(reply, "error", "bad backup"))
			json_object_set_new(reply, "error", json_string("usage"));
		return reply;
	}
	json_decref(reply);
	return make_refusal("unfinished", "that has not finished, or its result is not known; try "
					  "again, since it is never done twice");
}

json_t *records_upload(const struct task *task)
{
	return change(task, false);
}

json_t *records_undo(const struct task *task)
{
	return change(task, true);
}
