/*
 * The core's interface. It takes events, and gives a frame, notices and a deadline. Its whole state
 * is this one struct, which may be copied.
 */
#pragma once

#include "core/cabinet/acceptor.h"
#include "core/cabinet/choice.h"
#include "core/cabinet/dead-pads.h"
#include "core/cabinet/encore.h"
#include "core/cabinet/ending.h"
#include "core/cabinet/flash-limit.h"
#include "core/cabinet/history.h"
#include "core/cabinet/idle.h"
#include "core/cabinet/jingles.h"
#include "core/cabinet/modes.h"
#include "core/cabinet/outputs.h"
#include "core/cabinet/schedule.h"
#include "core/cabinet/service.h"
#include "core/cabinet/tickets.h"
#include "core/cabinet/till.h"
#include "core/cabinet/win.h"
#include "core/games/game.h"

/* What new rules must wait for. Of several, the first in this list is given. */
enum activity {
	ACTIVITY_NONE,
	ACTIVITY_LATCH,
	ACTIVITY_GAME,
	ACTIVITY_TICKETS,
	ACTIVITY_WIN_OUTPUT,
	ACTIVITY_ENDING,
	ACTIVITY_COIN_METER,
};

struct cabinet {
	/* The other layers may read these fields. */
	const struct rulebook *book;
	const struct rules *rules; /* of the preset in force */
	struct frame frame;
	struct records records;
	enum records_state records_state; /* until READY, `records` hold only this run */
	struct status status;		  /* as of the last cabinet_notices() */

	usec_t now;
	struct game game;
	struct choice choice;
	struct buttons buttons;
	struct till till;
	struct modes modes;
	struct schedule schedule;
	struct history history;
	struct outputs outputs;
	struct win win;
	struct acceptor acceptor;
	struct tickets tickets;
	struct dead_pads dead_pads;
	uint32_t warnings[WARNING_COUNT];
	struct service service;
	struct ending ending;
	struct encore encore;
	struct idle idle;
	struct jingles jingles;
	struct fault_codes codes;
	enum hotspot hotspot;
	uint32_t address;
	struct flash_limit flash_limit;
	struct notices notices;
};

/*
 * Starts a cabinet that waits for EVENT_RECORDS. `book` must outlive it. `seed` is used if the
 * rules have none, and `day_id` is the id of the first day and of the first win.
 */
void cabinet_init(struct cabinet *cabinet, const struct rulebook *book, uint64_t seed,
		  int64_t day_id, usec_t now);
/* Handles an event, and redraws cabinet.frame. Time never runs back: a late event happens now. */
enum result cabinet_handle(struct cabinet *cabinet, const struct event *event);
/*
 * Updates the status, and returns the notices of the last event. This is a separate call so that
 * the frame can be shown first.
 */
const struct notices *cabinet_notices(struct cabinet *cabinet);
struct deadline cabinet_deadline(const struct cabinet *cabinet);
enum activity cabinet_activity(const struct cabinet *cabinet);

static inline bool cabinet_at_rest(const struct cabinet *cabinet)
{
	return cabinet_activity(cabinet) == ACTIVITY_NONE;
}
