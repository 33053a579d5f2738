#include <string.h>
#include <sysexits.h>
#include <unistd.h>

#include "board/board.h"
#include "board/runtime/worker.h"
#include "config/starters.h"
#include "daemon/setup/compose.h"
#include "daemon/setup/dialog.h"
#include "daemon/setup/loan.h"
#include "daemon/setup/phone.h"
#include "daemon/setup/trial.h"
#include "protocol/message.h"

static void add_change(void *changes, const struct key *key, int number, const char *value)
{
	json_array_append_new(changes,
			      json_pack("{ss ss so}", "section",
					key_section(key, number, (char[SECTION_SIZE]){ 0 }), "key",
					key->name, "value", json_text(value)));
}

/* Returns false if the wiring of a mistaken file would be driven. */
static bool read_old(struct setup *setup, const char *task, const char *path)
{
	const struct starter *starter = starter_find(task);
	struct diagnostics diagnostics = { path };

	config_defaults(&setup->old);
	if (access(path, F_OK) < 0)
		return !starter || config_parse(&setup->old, starter->wiring,
						strlen(starter->wiring), &diagnostics);
	config_read(&setup->old, path, &diagnostics);
	FOR_EACH_BIT(button, FIRST_BITS(BUTTON_COUNT) & ~LENT_BUTTONS)
		setup->kept |= setup->old.board.button[button].wired ? BIT(button) : 0;
	return !diagnostics.errors;
}

int phone_run(const char *task, const char *path, bool is_virtual)
{
	static struct setup setup;
	bool finds = strcmp(task, "find") == 0;
	json_t *problems, *changes;

	/* Only the daemon needs to run in real time. */
	thread_set_priority(0);
	dialog_begin(true);
	if (!read_old(&setup, task, path)) {
		dialog_say("simon.ini has a mistake. Correct that first.");
		return EX_CONFIG;
	}
	/* The daemon's workers need a moment to let go of the digits and the sound card. */
	dialog_wait(BOARD_TIMEOUT);
	setup.config = setup.old;
	if (is_virtual)
		probe_open_virtual(&setup.probe);
	else if (finds)
		probe_open(&setup.probe, setup.old.board.header);
	if (finds)
		interview_run(&setup);
	probe_close(&setup.probe);
	if (dialog_stopped())
		return EX_OK;
	/* The interview has tried the sound already. */
	problems = trial_run(&setup, !finds);
	changes = json_array();
	compose_changes(&setup.old, &setup.config, finds, add_change, changes);
	dialog_send(json_pack("{so so}", "changes", changes, "problems", problems));
	return EX_OK;
}
