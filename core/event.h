/* The events that go into the core, and the result that it gives for each. */
#pragma once

#include "core/records.h"

/* Faults, shown as E1, E2 and so on. The core only displays them; they change no rule. */
enum fault {
	FAULT_CONFIG,
	FAULT_GPIO,
	FAULT_SOUND,
	FAULT_DISPLAY,
	FAULT_STUCK,
	FAULT_STORAGE,
	FAULT_TICKETS,
	FAULT_COUNT,
};

/* The state of the card image's hotspot. The core only displays it, in service mode. */
enum hotspot {
	HOTSPOT_UNKNOWN, /* nothing has reported one */
	HOTSPOT_UP,
	HOTSPOT_NO_PASSWORD,
	HOTSPOT_VENUE, /* the venue's network needs the radio, or the hotspot's addresses */
	HOTSPOT_WAITING,
	HOTSPOT_FAILED,
	HOTSPOT_STATES,
};

/* Each change of phase begins a new generation, and a timer of an older one changes nothing. */
struct deadline {
	usec_t at;
	uint32_t generation;
};

/* The disk cannot be written, and holds no debt of tickets that could be paid twice. */
#define NOTHING_STORED (-1)

enum event_type {
	EVENT_PRESS,	  /* value: a button; it may act for a control that has none */
	EVENT_RELEASE,	  /* value: a button */
	EVENT_FOUND_HELD, /* value: a button that was closed from the start */
	EVENT_LET_GO,	  /* value: a held button whose line has been lost or released */
	EVENT_ACTION,	  /* value: a control; it never acts for another */
	EVENT_SELECT,	  /* value: a game's id */
	EVENT_PRESET,	  /* value: the number of a preset, or 0 for none */
	EVENT_INTERRUPT,  /* value: whether that is because the daemon is stopping */
	EVENT_SERVICE,	  /* value: on or off */
	EVENT_SLEEP,	  /* value: 1 to sleep, 0 to wake */
	EVENT_WAKE_UNTIL, /* value: a time of day */
	EVENT_VOLUME,	  /* value: per cent */
	EVENT_ENABLE,	  /* value: 1 to enable, 0 to disable */
	EVENT_CREDITS,	  /* value: the credits, as an operator sets them */
	EVENT_TICKETS,	  /* value: the tickets owed, as an operator sets them */
	EVENT_STORED,	  /* value: the most tickets that the disk may owe, or NOTHING_STORED */
	EVENT_CLEAR_STATS,
	EVENT_CLEAR_SCORES, /* value: the number of the preset whose scoreboards are removed */
	EVENT_CLEAR_TOPS,
	EVENT_COLLECT,
	EVENT_RETRY_TICKETS,
	EVENT_PREVIEW,
	EVENT_ADDRESS,	   /* value: the IPv4 address, with its first part highest; or 0 */
	EVENT_HOTSPOT,	   /* value: an enum hotspot */
	EVENT_CLAIM_WIN,   /* simon-web is about to call on_won for the last win */
	EVENT_CONFIRM_WIN, /* the room's software has answered that call */
	EVENT_RULES,	   /* the rulebook was replaced in place, between games */
	EVENT_RECORDS, /* value: an enum records_state; if READY, `records` are the stored ones */
	EVENT_RESTORE, /* `records` are the cabinet's own, after a restore or an undo */
	EVENT_LOST_BUTTONS,  /* value: the set of buttons that are wired and do not work */
	EVENT_LOST_OUTPUTS,  /* value: the same for outputs */
	EVENT_BOUNCING,	     /* value: the set of buttons that bounce for too long */
	EVENT_NOISY,	     /* value: the set of buttons with many glitches */
	EVENT_FAULTS,	     /* value: the set of faults; also sent when a cause changes */
	EVENT_CONFIG_READ,   /* value: the line of its error to show after E1, or 0 */
	EVENT_CLOCK,	     /* value: the minute, as in hours.h; sent every minute */
	EVENT_CLOCK_NOT_SET, /* value: the same, from a clock that cannot be trusted */
	EVENT_CLOCK_NO_ZONE, /* value: the same, in UTC, because the time zone is not known */
	EVENT_TIMER,	     /* `deadline` has passed, and was noticed at `time` */
	EVENT_TYPES,
};

struct event {
	enum event_type type;
	int value;
	usec_t time;
	struct deadline deadline;
	const struct records *records;
	bool remote; /* the press came from a client, not from a switch */
};

enum result {
	ACCEPTED,
	IGNORED_IN_PHASE,
	IGNORED_TOO_SOON,
	IGNORED_HELD,
	IGNORED_NOT_OFFERED,
	IGNORED_LOADING,
	IGNORED_NO_RECORDS,
	IGNORED_ASLEEP,
	IGNORED_DISABLED,
	IGNORED_IN_SERVICE,
	IGNORED_SWITCH_CLOSED,
	IGNORED_RELAY_NOISE,
	IGNORED_LATCHED,
	IGNORED_STUCK,
	IGNORED_OUT_OF_ORDER,
	IGNORED_NO_CREDIT,
	IGNORED_PAID,
	IGNORED_NO_CLOCK,
	IGNORED_TIME_PASSED,
	RESULT_COUNT,
};
