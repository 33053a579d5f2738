/* How the files behind cabinet.h call each other. */
#pragma once

#include "core/cabinet.h"

/* cabinet.c */
enum verdict cabinet_act(struct cabinet *cabinet, enum control control);

/* mode.c */
void mode_enter(struct cabinet *cabinet, enum mode mode);
/* Ends a mode that is only a show. */
void mode_rouse(struct cabinet *cabinet);
usec_t mode_deadline(const struct cabinet *cabinet);
void mode_expire(struct cabinet *cabinet);

/* mapping.c: what a physical button means. */
enum control mapping_control(const struct cabinet *cabinet, enum control control);
enum verdict mapping_press(struct cabinet *cabinet, int button);
void mapping_release(struct cabinet *cabinet, int button);

/* show.c */
usec_t show_selftest_step(const struct rules *rules);
void show_draw(const struct cabinet *cabinet, struct frame *frame);
