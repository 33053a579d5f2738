/*
 * Turns the edges of the contacts into presses and releases.
 *
 *                 spike       chatter                  chatter
 *     closed       _          _   _   ________________   _
 *     open    ____| |________| |_| |_|                |_| |_______________
 *                 ^                  |-glitch-|           |-debounce-|
 *              a glitch                     press                 release
 *
 * Time is an argument, so that all of it runs on a made-up clock.
 */
#pragma once

#include "core/event.h"
#include "core/rules.h"

struct contact_timing {
	usec_t glitch;
	usec_t debounce;
};

struct contact_counts {
	int64_t presses;
	int64_t glitches;
	usec_t worst_bounce;
};

struct contact {
	struct contact_timing timing;
	struct contact_counts counts;
	int64_t long_bounces; /* bursts that have lasted three quarters of `debounce` */
	bool closed;
	bool initial; /* its level was read, and no edge has come since */
	usec_t last_edge;
	usec_t first_edge; /* of this burst */
	int spikes;	   /* in this burst: they were chatter if it ends in a press */
	usec_t due;
};

struct debouncer {
	uint32_t down;	   /* the buttons that count as pressed */
	uint32_t settling; /* those with a `due` */
	struct contact contact[BUTTON_COUNT];
};

/* Settle whatever is due at or before `time` first. */
void debounce_edge(struct debouncer *debouncer, int button, bool closed, usec_t time);
/* For the level of a line that was just requested, or has just been lost. */
void debounce_restart(struct debouncer *debouncer, int button, bool closed, usec_t time);
/* When the next button will have settled, and which it is. */
usec_t debounce_deadline(const struct debouncer *debouncer, int *button);
/* At its deadline. Returns EVENT_PRESS, EVENT_RELEASE, EVENT_FOUND_HELD or EVENT_LET_GO. */
enum event_type debounce_settle(struct debouncer *debouncer, int button);
