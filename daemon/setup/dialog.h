/* Terminal input and output for simond --setup, and its handling of Ctrl+C. */
#pragma once

#include "core/base.h"

#define ANSWER_SIZE 200

/* Installs signal handlers, so that a signal to quit only makes dialog_stopped() true. */
void dialog_begin(void);
/* Returns whether a signal or the end of input has stopped the set-up. No call waits after that. */
bool dialog_stopped(void);

__attribute__((format(printf, 1, 2))) void dialog_say(const char *format, ...);
/* Waits up to `duration` for a line. Returns true if a line came, or if the set-up is stopped. */
bool dialog_wait(usec_t duration);
/* Asks a question. Returns the answer, or the default if it is empty; valid until the next call. */
const char *dialog_ask(const char *question, const char *default_answer);
bool dialog_confirm(const char *question, bool default_answer);
/* Discards pending input, such as the keys typed by an encoder that acts as a keyboard. */
void dialog_drop_input(void);
