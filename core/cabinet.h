/*
 * The core's front door. Give it events; ask it for a frame and a deadline. Its whole state is
 * this one struct, which may be copied.
 */
#pragma once

#include "core/flash.h"
#include "core/game.h"

#define SELFTEST_LONGEST MS(2400)

enum mode {
	MODE_SELFTEST,
	MODE_PLAY,
	MODE_COUNT,
};

/* Shown as E1 to E6. */
enum fault {
	FAULT_CONFIG,
	FAULT_GPIO,
	FAULT_SOUND,
	FAULT_DISPLAY,
	FAULT_STUCK,
	FAULT_STORAGE,
	FAULT_COUNT,
};

enum event_type {
	EVENT_PRESS,	  /* value: a button, which goes through the small-panel mapping */
	EVENT_RELEASE,	  /* value: a button */
	EVENT_FOUND_HELD, /* value: a button that was closed from the start */
	EVENT_ACTION,	  /* value: a control, exactly as the rules name it */
	EVENT_SELECT,	  /* value: an enum game_id */
	EVENT_INTERRUPT,
	EVENT_FAULTS, /* value: the set now raised outside the core */
	EVENT_TIMER,  /* for `deadline`, which was noticed at `time` */
};

struct event {
	enum event_type type;
	int value;
	usec_t time;
	struct deadline deadline;
};

enum verdict {
	ACCEPTED,
	IGNORED_IN_PHASE,
	IGNORED_TOO_SOON,
	IGNORED_HELD,
	IGNORED_NOT_OFFERED,
	VERDICT_COUNT,
};

struct cabinet {
	const struct rules *rules;
	struct game game;
	struct frame frame;
	struct flashes flashes;
	usec_t now;
	uint32_t news;

	enum mode mode;
	usec_t since;	   /* when the mode began, or the game last went idle */
	usec_t sign_until; /* the digits show which game was chosen */
	uint32_t faults;

	uint32_t held;	       /* buttons */
	usec_t no_start_until; /* for pads: a late answer must not begin the next game */
};

/* `rules` must outlive the cabinet. */
void cabinet_init(struct cabinet *cabinet, const struct rules *rules, uint64_t seed, usec_t now);
/* Also brings cabinet.frame up to date. An event from the past happens now. */
enum verdict cabinet_handle(struct cabinet *cabinet, const struct event *event);
struct deadline cabinet_deadline(const struct cabinet *cabinet);
/* The set of enum news since the last call. */
uint32_t cabinet_take_news(struct cabinet *cabinet);
/* What an action would be answered with now. */
enum verdict cabinet_would(const struct cabinet *cabinet, enum control control);
