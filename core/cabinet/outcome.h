/* Takes up whatever the game did during an event: scores, money, tickets, outputs and notices. */
#pragma once

#include "core/cabinet.h"

/* With the phase before the event, and whether a paid game was then in progress. */
void outcome_follow(struct cabinet *cabinet, enum phase was, bool paid);
