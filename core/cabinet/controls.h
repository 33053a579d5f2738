/* What buttons and actions do, once the gate has let them through. */
#pragma once

#include "core/cabinet.h"

enum result controls_press(struct cabinet *cabinet, int button);
void controls_release(struct cabinet *cabinet, int button, bool moved);
void controls_found_held(struct cabinet *cabinet, int button);

enum result controls_act(struct cabinet *cabinet, enum control control);
enum result controls_select(struct cabinet *cabinet, int id);
enum result controls_service(struct cabinet *cabinet, bool on);
