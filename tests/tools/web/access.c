/* The limit on wrong secrets, on a made-up clock. */
#include <netinet/in.h>
#include <stdio.h>

#include "tests/suite.h"
#include "tools/web/access.h"

#define PERIOD SECONDS(60)
/* Two a second, and those that may be waiting or are free at the start. */
#define MOST_JUDGED (2 * 60 + 16)

static struct guesses guesses;

/* Returns whether the guess with this number is judged, and not turned away. */
static bool is_judged(int number, usec_t now)
{
	struct sockaddr_in client = { AF_INET };
	char guess[16];
	size_t length = (size_t)snprintf(guess, sizeof(guess), "guess %d", number);

	return access_answer_time(&guesses, (struct sockaddr *)&client, guess, length, now) !=
	       NEVER;
}

START_TEST(guesses_that_are_sent_again_after_a_refusal_are_judged_at_two_a_second)
{
	int judged = 0;

	/* The guesser sends its next eight guesses again and again, until each is judged. */
	for (usec_t now = SECONDS(100); now < SECONDS(100) + PERIOD; now += MS(10)) {
		for (int first = judged, next = first; next < first + 8; next++)
			judged += is_judged(next, now);
	}
	ck_assert_int_le(judged, MOST_JUDGED);
	ck_assert_int_ge(judged, MOST_JUDGED - 2);
}
END_TEST

RUN_TESTS(NULL, guesses_that_are_sent_again_after_a_refusal_are_judged_at_two_a_second)
