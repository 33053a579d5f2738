/* The kinds of value, and what their parsers share. */
#pragma once

#include "config/schema/key.h"

/* values.c */
extern const struct kind kind_number, kind_percent, kind_pitch, kind_address, kind_seed;
extern const struct kind kind_switch, kind_switch_or, kind_choice, kind_color, kind_duration;
/* texts.c. A label is only shown to people. A device is the name of a chip, a card or a bus. */
extern const struct kind kind_text, kind_passphrase, kind_label, kind_path, kind_device;
/* lists.c */
extern const struct kind kind_numbers, kind_pads, kind_choices, kind_durations;
extern const struct kind kind_outputs, kind_segments, kind_order, kind_languages;
/* addresses.c */
extern const struct kind kind_listen, kind_broker, kind_url, kind_topic;
/* times.c */
extern const struct kind kind_opening, kind_zone;
/* dates.c */
extern const struct kind kind_closures, kind_weekdays;
/* money.c */
extern const struct kind kind_money;
/* pins.c */
extern const struct kind kind_input, kind_output;

/* Writes a message to `why`, and evaluates to false. */
#define refuse(why, ...) (snprintf(why, WHY_SIZE, __VA_ARGS__), false)
