/*
 * Turns the edges of the contacts into presses and releases.
 *
 *                 spike       chatter                  chatter
 *     closed       _          _   _   ________________   _
 *     open    ____| |________| |_| |_|                |_| |_______________
 *                 ^                  |-glitch-|           |-debounce-|
 *              a glitch                     press                 release
 *
 * The caller passes in every time, so tests can run this code on a simulated clock.
 */
#pragma once

#include "board/settings/settings.h"
#include "core/event.h"

struct contact {
	struct contact_timing timing;
	struct contact_counts counts;
	int64_t long_bounces; /* bursts that lasted 3/4 of `debounce` or more */
	bool closed;
	bool initial; /* `closed` is from debounce_restart(), and no edge has come since */
	usec_t last_edge;
	usec_t first_edge; /* of the current burst */
	int spikes;	   /* glitches in this burst; taken back if it ends in a press */
	usec_t due;	   /* when the button takes the contact's level */
};

struct debouncer {
	uint32_t down;	   /* the buttons that count as pressed */
	uint32_t settling; /* the buttons that will change at their contact's `due` */
	struct contact contact[BUTTON_COUNT];
};

/* Handles an edge. The caller must first settle every button that is due at or before `time`. */
void debounce_edge(struct debouncer *debouncer, int button, bool closed, usec_t time);
/* Sets the level of a line that was just requested or lost. This never counts as a press. */
void debounce_restart(struct debouncer *debouncer, int button, bool closed, usec_t time);
/* Returns when the next button settles, and stores that button. Returns NEVER if there is none. */
usec_t debounce_deadline(const struct debouncer *debouncer, int *button);
/*
 * Changes the state of a button whose deadline has come. Returns EVENT_PRESS or EVENT_RELEASE, or
 * after debounce_restart(), EVENT_FOUND_HELD or EVENT_LET_GO.
 */
enum event_type debounce_settle(struct debouncer *debouncer, int button);
