/*
 * The core's front door. Give it events; ask it for a frame and a deadline. Its whole state is
 * this one struct, which may be copied.
 */
#pragma once

#include "core/cabinet/flash-limit.h"
#include "core/games/game.h"
#include "core/records.h"

#define SELFTEST_LONGEST MS(2400)

enum mode {
	MODE_SELFTEST,
	MODE_PLAY,
	MODE_ATTRACT,
	MODE_SERVICE,
	MODE_ASLEEP,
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
	EVENT_SERVICE, /* value: on or off */
	EVENT_SLEEP,   /* value: 1 to sleep, 0 to wake */
	EVENT_VOLUME,  /* value: per cent */
	EVENT_CLEAR_STATS,
	EVENT_RULES,	/* they were replaced in place, while cabinet_at_rest() */
	EVENT_BAD_LINE, /* value: the line of the config to show after E1, or 0 */
	EVENT_FAULTS,	/* value: the set now raised */
	EVENT_TIMER,	/* for `deadline`, which was noticed at `time` */
};

struct event {
	enum event_type type;
	int value;
	usec_t time;
	struct deadline deadline;
};

enum result {
	ACCEPTED,
	IGNORED_IN_PHASE,
	IGNORED_TOO_SOON,
	IGNORED_HELD,
	IGNORED_NOT_OFFERED,
	IGNORED_ASLEEP,
	IGNORED_IN_SERVICE,
	IGNORED_SWITCH_CLOSED,
	IGNORED_RELAY_NOISE,
	IGNORED_LATCHED,
	IGNORED_STUCK,
	IGNORED_OUT_OF_ORDER,
	IGNORED_NO_CREDIT,
	IGNORED_PAID,
	RESULT_COUNT,
};

struct cabinet {
	const struct rules *rules;
	struct game game;
	struct records records;
	struct frame frame;
	struct flashes flashes;
	usec_t now;
	uint32_t news;

	enum mode mode;
	bool asleep; /* also behind service mode */
	int service_page;
	usec_t since; /* when the mode began, or in `play` when the cabinet was last used */
	usec_t marquee_since;
	char sign[3]; /* two characters that the digits show for a moment */
	usec_t sign_until, price_until;
	uint32_t faults;
	int bad_line;

	uint32_t held, stuck; /* buttons */
	usec_t stuck_at[BUTTON_COUNT];
	usec_t no_start_until; /* for pads: a late answer must not begin the next game */
	usec_t deaf_until;     /* the relay has just switched */

	int paid; /* for the game in progress */
	usec_t win_until;
};

/* `rules` must outlive the cabinet. `seed` is for rules that have none. */
void cabinet_init(struct cabinet *cabinet, const struct rules *rules, const struct records *records,
		  uint64_t seed, usec_t now);
/* Also brings cabinet.frame up to date. An event from the past happens now. */
enum result cabinet_handle(struct cabinet *cabinet, const struct event *event);
struct deadline cabinet_deadline(const struct cabinet *cabinet);
/* The set of enum notice_type since the last call. */
uint32_t cabinet_take_news(struct cabinet *cabinet);
/* What an action would be answered with now. */
enum result cabinet_would(const struct cabinet *cabinet, enum control control);
/* In coin pulses. */
int64_t cabinet_credits(const struct cabinet *cabinet);
/* No game is in progress, no ending is being shown, and the win output is inactive. */
bool cabinet_at_rest(const struct cabinet *cabinet);
