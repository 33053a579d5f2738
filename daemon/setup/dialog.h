/* The set-up's questions, and its being interrupted. */
#pragma once

#include "core/base.h"

#define ANSWER_SIZE 200

/* From here on, a signal that would end the program only makes dialog_stopped() true. */
void dialog_begin(void);
/* By a signal, or by the end of the input. Nothing waits after that. */
bool dialog_stopped(void);

__attribute__((format(printf, 1, 2))) void dialog_say(const char *format, ...);
/* Waits that long for a line. Returns true if one came, or if it is time to stop. */
bool dialog_wait(usec_t duration);
/* Returns the answer, which is `default_answer` for an empty one. It is valid until the next
 * question. */
const char *dialog_ask(const char *question, const char *default_answer);
bool dialog_confirm(const char *question, bool default_answer);
/* Drops what was typed ahead, as by an encoder that is a keyboard. */
void dialog_drop_input(void);
