/* Carries out button presses and commands. gate.h decides whether they are allowed. */
#pragma once

#include "core/cabinet.h"

enum result controls_press(struct cabinet *cabinet, int button, bool remote);
/* `moved` is false if the button's line was lost, so that its real state is not known. */
void controls_release(struct cabinet *cabinet, int button, bool moved);
void controls_found_held(struct cabinet *cabinet, int button);

enum result controls_act(struct cabinet *cabinet, enum control control);
enum result controls_select(struct cabinet *cabinet, int id);
enum result controls_service(struct cabinet *cabinet, bool on);
/* Carries out EVENT_CREDITS, EVENT_TICKETS, EVENT_COLLECT or EVENT_CLEAR_STATS. */
enum result controls_set_totals(struct cabinet *cabinet, enum event_type type, int64_t value);
