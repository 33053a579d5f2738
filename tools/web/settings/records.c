/* Downloads a backup of the records, says what an uploaded one holds, and restores it. */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "common/entropy.h"
#include "records/records.h"
#include "tools/shared/days.h"
#include "tools/web/settings/ask.h"
#include "tools/web/settings/handlers.h"

struct history {
	int days;
	int64_t last; /* the latest date that is known, in days since 1970 */
};

json_t *records_download(const struct task *task)
{
	json_t *reply = ask_cabinet(task, "records"), *refusal = NULL;
	char problem[PROBLEM_SIZE];
	struct day_reader *days = days_open(reply, problem);

	if (!days)
		refusal = refusal_of("unavailable", "%s", problem);
	else if (backup_write(task->download, json_object_get(reply, "records"), days) < 0)
		refusal =
			refusal_of("unavailable", "cannot read the history: %s; check the SD card",
				   strerror(errno));
	day_reader_close(days);
	json_decref(reply);
	return refusal;
}

static bool count_day(void *context, const struct day *day)
{
	struct history *history = context;

	history->days++;
	if (day->clock_set)
		history->last = MAX(history->last, day->date);
	return true;
}

/* The reply has the id to restore it with. A restore that is sent again with that id is not
 * repeated. */
json_t *records_inspect(const struct task *task)
{
	static struct records records;
	struct history history = { 0 };
	char problem[PROBLEM_SIZE];

	if (!backup_read(task->body, &records, count_day, &history, problem))
		return refusal_of("usage", "%s", problem);
	return json_pack("{sb sI si so sI sI sI sI}", "ok", true, "id", (json_int_t)entropy_id(),
			 "days", history.days, "last_day",
			 history.last ? json_integer(history.last) : json_null(), "plays",
			 (json_int_t)records_plays(&records), "coins", (json_int_t)records.coins,
			 "credits", (json_int_t)records.credits, "tickets_owed",
			 (json_int_t)records.tickets_owed);
}

json_t *records_upload(const struct task *task)
{
	struct client client;
	json_t *reply;

	if (!client_open(&client, task->socket, true))
		return make_refusal(
			"ignored", "the cabinet does not answer, so nothing is changed; try again");
	reply = client_restore(&client, task->body, strtoll(task->name, NULL, 10));
	client_close(&client);
	if (reply && !text_is(reply, "error", "unfinished")) {
		if (text_is(reply, "error", "bad backup"))
			json_object_set_new(reply, "error", json_string("usage"));
		return reply;
	}
	json_decref(reply);
	return make_refusal("unfinished",
			    "the restore has not finished, or its result is not known; "
			    "try again, since it is never done twice");
}
