#include <stdlib.h>

#include "common/sparse.h"
#include "daemon/control/reply.h"
#include "daemon/control/setup.h"
#include "daemon/control/stored.h"
#include "daemon/control/top.h"
#include "records/days.h"
#include "records/records.h"

/* Returns a copy that has the board's newest counts. The caller frees it. */
static struct records *newest_records(const struct dispatcher *dispatcher)
{
	struct records *records = sparse_duplicate(&dispatcher->cabinet->records, sizeof(*records));

	board_get_counts(dispatcher->board, records->button);
	return records;
}

json_t *stored_stats(struct dispatcher *dispatcher, bool clear)
{
	struct records *records;
	json_t *stats;

	if (clear)
		dispatch_records(dispatcher, EVENT_CLEAR_STATS);
	records = newest_records(dispatcher);
	stats = status_stats(&dispatcher->view, records);
	free(records);
	return stats;
}

json_t *stored_records(struct dispatcher *dispatcher)
{
	const struct records *records = &dispatcher->cabinet->records;
	struct records *newest;
	const struct config *config = dispatcher->view.config;
	int minute = dispatcher->cabinet->till.minute;
	json_t *totals, *days;

	if (restore_is_busy(storage_restore(dispatcher->storage)))
		return json_pack("{sb ss ss sb}", "ok", false, "error", "unavailable", "message",
				 "a backup is being restored; try again when it has finished",
				 "restoring", true);
	totals = json_object();
	newest = newest_records(dispatcher);
	records_to_json(totals, newest);
	free(newest);
	days = json_array();
	for (int age = RECENT_DAYS - 1; age >= 0; age--) {
		if (records->day[age].id)
			json_array_append_new(days, day_to_json(&records->day[age]));
	}
	return json_pack("{sb so ss? ss so? so so sI so}", "ok", true, "name",
			 status_name(&dispatcher->view), "date",
			 minute ? date_text(minute / MINUTES_A_DAY, (char[DATE_SIZE]){ 0 }) : NULL,
			 "csv", config->csv == CSV_SEMICOLON ? "semicolon" : "comma", "coin_value",
			 setup_coin_value(config), "folder",
			 json_text(storage_folder(dispatcher->storage)), "records", totals,
			 "last_request", (json_int_t)records->restore_id[0], "days", days);
}

json_t *stored_top(struct dispatcher *dispatcher, bool clear)
{
	const struct cabinet *cabinet = dispatcher->cabinet;
	json_t *lists = json_pack("{sb}", "ok", true);

	if (clear)
		dispatch_now(dispatcher, EVENT_CLEAR_TOPS, 0);
	json_object_update_new(lists,
			       top_describe(cabinet, cabinet->game.id, cabinet->choice.scoreboard));
	return lists;
}

json_t *stored_report_restore(struct dispatcher *dispatcher, int64_t id)
{
	static const char *const errors[] = { [RESTORE_UNFINISHED] = "unfinished",
					      [RESTORE_REFUSED] = "ignored",
					      [RESTORE_BAD_BACKUP] = "bad backup" };
	const char *problem;
	enum restore_result result = restore_result(storage_restore(dispatcher->storage), id,
						    &dispatcher->cabinet->records, &problem);

	if (result != RESTORE_DONE)
		return make_refusal(errors[result], problem);
	return json_pack("{sb sI}", "ok", true, id < 0 ? "undone" : "restored",
			 (json_int_t)llabs(id));
}

json_t *stored_restore(struct dispatcher *dispatcher, struct connection *client, int64_t id)
{
	if (client->file < 0)
		return make_refusal("usage",
				    "no open file came with it; use simonctl restore FILE");
	storage_request_restore(dispatcher->storage, id, client->file);
	client->file = -1;
	return stored_report_restore(dispatcher, id);
}

json_t *stored_check(const struct dispatcher *dispatcher, enum verb verb)
{
	bool uses_folder = verb == VERB_RECORDS || verb == VERB_RESTORE || verb == VERB_UNDO;
	enum records_state state = dispatcher->cabinet->records_state;

	if (!uses_folder && verb != VERB_STATS && verb != VERB_TOP && verb != VERB_SCREEN &&
	    verb != VERB_RECENT && verb != VERB_RESTORED)
		return NULL;
	if (state == RECORDS_LOADING)
		return refuse_for_obstacle("unavailable", IGNORED_LOADING);
	if (state != RECORDS_READY || (uses_folder && !storage_folder(dispatcher->storage)))
		return make_refusal("unavailable", NO_RECORDS);
	return NULL;
}
