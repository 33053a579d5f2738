/*
 * Connects one phone to the interview that simond runs, which finds or tries the wiring. The phone
 * asks for its screen several times a second. The interview stops by itself if that ends.
 */
#pragma once

#include "tools/web/answer.h"

struct interview {
	int socket; /* 0 if no interview is running */
	int64_t id;
	int step;	/* counts the questions, so that an answer cannot reach a later one */
	json_t *screen; /* the question or the result */
	/* The notes that came before the question, and those that came after it */
	json_t *notes_before, *notes_after;
};

void interview_destroy(struct interview *interview);

/* These are handlers in the table of routes. */
struct answer interview_begin(const struct http_request *request);
struct answer interview_screen(const struct http_request *request);
struct answer interview_answer(const struct http_request *request);
struct answer interview_end(const struct http_request *request);
