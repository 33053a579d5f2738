/* What goes into the core, and its answer. */
#pragma once

#include "core/records.h"

/* Shown as E1, E2 and so on. A code only presents a fault: it changes no rule. */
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

/* Each change of phase begins a new generation, and a timer of an older one changes nothing. */
struct deadline {
	usec_t at;
	uint32_t generation;
};

/* The disk cannot be written, and holds no debt of tickets that could be paid twice. */
#define NOTHING_STORED (-1)

enum event_type {
	EVENT_PRESS,	  /* value: a button, which may stand in for an unwired one */
	EVENT_RELEASE,	  /* value: a button */
	EVENT_FOUND_HELD, /* value: a button that was closed from the start */
	EVENT_LET_GO,	  /* value: a button that has not moved, but whose line was given up */
	EVENT_ACTION,	  /* value: a control, exactly as the rules name it */
	EVENT_SELECT,	  /* value: a game's id */
	EVENT_INTERRUPT,
	EVENT_SERVICE, /* value: on or off */
	EVENT_SLEEP,   /* value: 1 to sleep, 0 to wake */
	EVENT_VOLUME,  /* value: per cent */
	EVENT_ENABLE,  /* value: 1 to enable, 0 to disable */
	EVENT_CREDITS, /* value: as an operator sets them */
	EVENT_TICKETS, /* value: those owed, as an operator sets them */
	EVENT_STORED,  /* value: the most tickets that the disk may owe, or NOTHING_STORED */
	EVENT_CLEAR_STATS,
	EVENT_RULES,   /* they were replaced in place, with no game in progress */
	EVENT_RECORDS, /* value: an enum records_state; if READY, `records` are the stored ones */
	EVENT_RESTORE, /* `records` are a backup's */
	EVENT_LOST_BUTTONS,  /* value: the set that is wired and does not work */
	EVENT_LOST_OUTPUTS,  /* value: the same, of enum output */
	EVENT_BOUNCING,	     /* value: the set of buttons that bounce for too long */
	EVENT_NOISY,	     /* value: the set whose glitches are rising */
	EVENT_FAULTS,	     /* value: the set now raised; sent for each change of a cause */
	EVENT_BAD_LINE,	     /* value: the line of the config to show after E1, or 0 */
	EVENT_CLOCK,	     /* value: the minute, as in hours.h; sent for each one */
	EVENT_CLOCK_NOT_SET, /* value: the same, from a clock that cannot be trusted */
	EVENT_TIMER,	     /* for `deadline`, which was noticed at `time` */
	EVENT_TYPES,
};

struct event {
	enum event_type type;
	int value;
	usec_t time;
	struct deadline deadline;
	const struct records *records;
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
	RESULT_COUNT,
};
