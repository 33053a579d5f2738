/* Applies what the game did during an event to the scores, money, tickets, outputs and notices. */
#pragma once

#include "core/cabinet.h"

/* `was` is the phase before the event, and `paid` is whether a paid game was then in progress. */
void outcome_follow(struct cabinet *cabinet, enum phase was, bool paid);
