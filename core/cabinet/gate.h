/* Says what a button means now, and whether the cabinet would act on it. It changes no state. */
#pragma once

#include "core/cabinet.h"

/* Returns the pads whose button and lamp both work. */
uint32_t gate_working_pads(const struct cabinet *cabinet);
/* Returns the pads that a new game may ask for. */
uint32_t gate_usable_pads(const struct cabinet *cabinet);
/* Returns whether a win in the chosen game needs an output or a sensor that is lost. */
bool gate_payout_lost(const struct cabinet *cabinet);

/* Returns whether the control's button is wired, works, and is not stuck. */
bool gate_has_button(const struct cabinet *cabinet, enum control control);
/* Returns the control that `button` stands in for now, or else `button` itself. */
enum control gate_meaning(const struct cabinet *cabinet, enum control button);
bool gate_pad_is_start(const struct cabinet *cabinet);

/* Returns whether a coin could buy a game, unless the acceptor is jammed. */
bool gate_takes_coins(const struct cabinet *cabinet);
/* Returns why nobody can play, for a cabinet that is loading, disabled or asleep. */
enum result gate_mode(const struct cabinet *cabinet);
/* Returns the result that this action would have now. */
enum result gate_action(const struct cabinet *cabinet, enum control control);
