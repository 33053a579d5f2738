/* What a button means now, and whether the cabinet would act on it. Nothing here changes it. */
#pragma once

#include "core/cabinet.h"

/* The pads that have their button and a lamp. */
uint32_t gate_working_pads(const struct cabinet *cabinet);
/* The pads that a new game may ask for. */
uint32_t gate_usable_pads(const struct cabinet *cabinet);
/* The chosen game pays for a win, and could not. */
bool gate_payout_lost(const struct cabinet *cabinet);

/* It is wired, works, and is not stuck. */
bool gate_has_button(const struct cabinet *cabinet, enum control control);
/* The control that a button stands in for, or its own. */
enum control gate_meaning(const struct cabinet *cabinet, enum control button);
bool gate_pad_is_start(const struct cabinet *cabinet);

/* A coin would be counted, and could buy a game. */
bool gate_takes_coins(const struct cabinet *cabinet);
/* Returns why the mode allows no play, when it allows none and is not service mode. */
enum result gate_mode(const struct cabinet *cabinet);
/* What an action would be answered with. */
enum result gate_action(const struct cabinet *cabinet, enum control control);
