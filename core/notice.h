/* Notices say what an event led to, in order. Every change of the status gives a notice. */
#pragma once

#include "core/base.h"

#define NO_PAD (-1)

enum notice_type {
	NOTICE_MODE,	/* value: an enum mode */
	NOTICE_PRESS,	/* pad */
	NOTICE_MISTAKE, /* pad: the pad that is now out of the game, if any */
	NOTICE_STARTED,
	NOTICE_ROUND,	 /* value: the round's number */
	NOTICE_WON,	 /* value: the score */
	NOTICE_FINISHED, /* value: the score; a win in a game that opens no lock */
	NOTICE_LOST,	 /* value: the score */
	NOTICE_INTERRUPTED,
	NOTICE_RESET,
	NOTICE_COIN,
	NOTICE_FAULT, /* value: the set of faults */
	NOTICE_TURN,  /* it is the player's turn */
	NOTICE_IDLE,
	NOTICE_GAME,   /* value: the id of the chosen game */
	NOTICE_STRICT, /* value: on or off */
	NOTICE_VOLUME, /* value: per cent */
	NOTICE_OUTPUT, /* value: whether the win output is active */
	NOTICE_HINT,
	NOTICE_BEST,	   /* value: the score */
	NOTICE_BEST_TODAY, /* value: the score, which is not also the best ever */
	NOTICE_TICKETS,	   /* the tickets owed have changed */
	NOTICE_COLLECTED,
	NOTICE_WARNING,
	NOTICE_CONFIG, /* the config file has been read again */
	NOTICE_PRESET, /* value: the one that is now in force */
	NOTICE_CHANGE, /* any other change; keep this one last */
	NOTICE_COUNT,
};

struct notice {
	enum notice_type type;
	int pad;
	int value;
};

/* No event gives the same type of notice more than twice. */
struct notices {
	int count;
	struct notice item[2 * NOTICE_COUNT];
};

static inline void notify(struct notices *notices, enum notice_type type, int pad, int value)
{
	if (notices->count < LENGTH(notices->item))
		notices->item[notices->count++] = (struct notice){ type, pad, value };
}

static inline bool notices_have(const struct notices *notices, enum notice_type type)
{
	for (int i = 0; i < notices->count; i++) {
		if (notices->item[i].type == type)
			return true;
	}
	return false;
}
