/*
 * The set-up's questions and answers, on the standard input and output. Those are a terminal, or a
 * socket to simon-web, which shows each line of JSON on a phone.
 */
#pragma once

#include <jansson.h>

#include "core/base.h"

#define ANSWER_SIZE 200

struct question {
	const char *text, *default_answer;
	/* A phone uses the rest, to offer the right control. */
	const char *kind; /* number, choice, confirm, pins or press */
	const char *(*choice)(int index);
	uint32_t gpios; /* that may be picked */
	int most;	/* the highest number, or the most pins */
};

/*
 * Installs signal handlers, so that a signal to quit only makes dialog_stopped() true. A phone must
 * send a zero byte every few seconds; the set-up stops if it does not.
 */
void dialog_begin(bool with_phone);
/* Returns whether a signal or the end of input has stopped the set-up. No call waits after that. */
bool dialog_stopped(void);

__attribute__((format(printf, 1, 2))) void dialog_say(const char *format, ...);
/* Asks for a press at the cabinet. `otherwise` says when to skip it, and may be NULL. */
__attribute__((format(printf, 2, 3))) void dialog_prompt(const char *otherwise, const char *format,
							 ...);
/* Sends a phone the result. Takes over `message`. */
void dialog_send(json_t *message);
/* Waits up to `duration` for a line. Returns true if a line came, or if the set-up is stopped. */
bool dialog_wait(usec_t duration);
/* Waits for a line, and returns it. It is valid until the next call. */
const char *dialog_read(void);
/* Returns the answer, or the default if the answer is empty. */
const char *dialog_ask(struct question question);
bool dialog_confirm(const char *text, bool default_answer);
/* Discards pending input, such as the keys typed by an encoder that acts as a keyboard. */
void dialog_drop_input(void);
