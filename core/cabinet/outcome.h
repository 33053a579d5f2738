/* Applies what the game did during an event to the scores, money, tickets, outputs and notices. */
#pragma once

#include "core/cabinet.h"

/* `was` is the phase before the event, and `paid` is whether a paid game was then in progress. */
void outcome_follow(struct cabinet *cabinet, enum phase was, bool paid);
/*
 * Most presses only move on within a round, and their lamp must not wait for checks that cannot
 * apply. For such a press this does all that must follow, and returns true.
 */
bool outcome_follow_plain_press(struct cabinet *cabinet, enum phase was);
