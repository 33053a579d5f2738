/*
 * Holds the config that is in use. A worker thread reloads the file, so that a hung disk cannot
 * block the main loop.
 */
#pragma once

#include "board/runtime/device.h"
#include "board/runtime/mailbox.h"
#include "config/file.h"

struct loader {
	struct config config;
	struct rulebook book;
	struct rules *preset_rules; /* the memory behind `book` */
	bool configured; /* if false, `config` is only the defaults, and no hardware may be used */
	struct reading reading;	 /* the result of the latest load */
	bool pending;		 /* `reading` is a valid new config that waits for loader_apply() */
	const char *waits_until; /* as last given to loader_wait(), or NULL */
	struct health health;

	const char *path;
	bool may_be_absent;
	bool had_settings; /* the last good config is not the defaults, so a blank file is refused
			    */
	struct worker *worker;
	struct mailbox readings;
	int reloads;
};

/* Loads `path` as config_load() does. */
void loader_open(struct loader *loader, const char *path, bool may_be_absent);
/*
 * Call this after loader_open() if the file is bad, blank or absent. In place of a file that is
 * refused, `last_good` is used until the file is valid.
 */
void loader_remember(struct loader *loader, const struct config *last_good);
/* Starts the worker, which writes to the eventfd `wake_fd` when it has a new result. */
void loader_start(struct loader *loader, int wake_fd);
/* Asks the worker to load the file again. */
void loader_reload(struct loader *loader);
/* Takes the latest load result from the worker. Returns false if there is no new one. */
bool loader_take_result(struct loader *loader);
/* Says in `health` what the pending config waits for. `until` must be a constant. */
void loader_wait(struct loader *loader, const char *until);
/* Makes `reading` the config in use. */
void loader_apply(struct loader *loader);
/* Stops the worker. Returns false if its thread is still blocked at `deadline`. */
bool loader_close(struct loader *loader, usec_t deadline);
