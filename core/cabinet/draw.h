/* Puts the frame together from what the mode, the game and the outputs show. */
#pragma once

#include "core/cabinet.h"

void draw_cabinet(const struct cabinet *cabinet, struct frame *frame);
