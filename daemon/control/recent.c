#include "daemon/control/recent.h"
#include "records/days.h"

static const char *const causes[REFUND_CAUSES] = {
	[REFUND_POWER_CUT] = "the power was cut, or the daemon crashed",
	[REFUND_COMMAND] = "an operator interrupted it",
	[REFUND_STOP] = "the daemon was stopped",
	[REFUND_SERVICE] = "service mode began",
	[REFUND_ASLEEP] = "the cabinet went to sleep",
	[REFUND_DISABLED] = "the cabinet was disabled",
	[REFUND_LOST_PART] = "a button, lamp or output stopped working",
	[REFUND_STUCK_PAD] = "a pad was stuck",
	[REFUND_STALL] = "the cabinet stalled during a playback",
	[REFUND_LATCHED] = "a win was latched already",
	[REFUND_TOO_FEW_PLAYERS] = "too few players joined",
};

/* Each text is followed by the entry's amount. */
static const struct {
	const char *name, *text;
} kinds[ENTRY_KINDS] = {
	[ENTRY_POWER_ON] = { "power_on", "Power on. Credits held" },
	[ENTRY_COINS] = { "coins", "Coins" },
	[ENTRY_GAME] = { "game", "Game. Credits spent" },
	[ENTRY_REFUND] = { "refund", "Game refunded. Credits returned" },
	[ENTRY_CREDITS_GIVEN] = { "credits_given", "Credits given" },
	[ENTRY_CREDITS_REMOVED] = { "credits_removed", "Credits removed" },
	[ENTRY_TICKETS_ADDED] = { "tickets_added", "Tickets added to those owed" },
	[ENTRY_TICKETS_BY_HAND] = { "tickets_by_hand", "Tickets paid by hand" },
	[ENTRY_COLLECTION] = { "collection", "Collection. Coins in the period" },
	[ENTRY_RESTORE] = { "restore", "Backup restored. Credits held" },
	[ENTRY_UNDO] = { "undo_restore", "Restore undone. Credits held" },
};

static json_t *describe(struct entry entry)
{
	json_int_t amount = entry.amount, detail = entry.detail, tickets = entry.tickets;
	const char *cause = detail < REFUND_CAUSES ? causes[detail] : "not known";
	json_t *item =
		json_pack("{ss ss? sI}", "kind", kinds[entry.kind].name, "time",
			  minute_text(entry.time, (char[MINUTE_TEXT_SIZE]){ 0 }), "amount", amount);
	char more[96] = "";

	if (entry.kind == ENTRY_GAME) {
		json_object_update_new(item,
				       json_pack("{sI sI}", "score", detail, "tickets", tickets));
		snprintf(more, sizeof(more), ". Score: %lld. Tickets: %lld", detail, tickets);
	} else if (entry.kind == ENTRY_REFUND) {
		json_object_set_new(item, "cause", json_string(cause));
		snprintf(more, sizeof(more), ". Cause: %s", cause);
	}
	json_object_set_new(item, "text",
			    json_sprintf("%s: %lld%s", kinds[entry.kind].text, amount, more));
	return item;
}

json_t *recent_reply(const struct recent *recent, json_t *name)
{
	json_t *list = json_array();

	for (int age = KEPT_ENTRIES - 1; age >= 0; age--) {
		if (recent_get(recent, age).kind != ENTRY_NONE)
			json_array_append_new(list, describe(recent_get(recent, age)));
	}
	return json_pack("{sb so so}", "ok", true, "name", name, "recent", list);
}
