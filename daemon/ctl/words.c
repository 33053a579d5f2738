#include <stdio.h>
#include <string.h>

#include "daemon/ctl/ctl.h"

const char *words_prompt(const json_t *status)
{
	/* The first row that fits. A row's `flag`, if it has one, must be set as well. */
	static const struct {
		const char *key, *value, *flag, *prompt;
	} prompts[] = {
		{ "mode", "selftest", NULL, "Self-test" },
		{ "phase", "idle", "interrupted", "Interrupted: Start" },
		{ "phase", "idle", NULL, "Press Start" },
		{ "phase", "playback", NULL, "Watch and listen" },
		{ "phase", "response", NULL, "Your turn" },
		{ "phase", "mistake", NULL, "Not that one" },
		{ "phase", "between", "failed", "Not that order" },
		{ "phase", "between", NULL, "Well done" },
		{ "phase", "won", NULL, "You won!" },
		{ "phase", "lost", NULL, "Game over" },
	};

	for (int i = 0; i < LENGTH(prompts); i++) {
		if (text_is(status, prompts[i].key, prompts[i].value) &&
		    (!prompts[i].flag || flag_of(status, prompts[i].flag)))
			return prompts[i].prompt;
	}
	return "";
}

static void print_summary(const json_t *status)
{
	static const char *const flags[] = { "strict", "interrupted", "solved" };

	printf("%s, %s", text_of(status, "game"), text_of(status, "phase"));
	if (number_of(status, "round"))
		printf(", round %d of %d, %d of %d answered, %d completed",
		       number_of(status, "round"), number_of(status, "rounds"),
		       number_of(status, "progress"), number_of(status, "length"),
		       number_of(status, "completed"));
	if (json_is_integer(json_object_get(status, "lives")))
		printf(", lives %d", number_of(status, "lives"));
	for (int i = 0; i < LENGTH(flags); i++) {
		if (flag_of(status, flags[i]))
			printf(", %s", flags[i]);
	}
	if (!text_is(status, "mode", "play"))
		printf(" (%s)", text_of(status, "mode"));
}

static void print_event(const json_t *event)
{
	const json_t *fault;
	size_t i;

	printf("%-12s", text_of(event, "event"));
	if (number_of(event, "pad"))
		printf("pad %d: ", number_of(event, "pad"));
	print_summary(event);
	json_array_foreach(json_object_get(event, "faults"), i, fault)
		printf(" %s", text_of(fault, "code"));
	putchar('\n');
}

static void print_status(const json_t *status)
{
	const json_t *item;
	size_t i;

	printf("%-10s", "game");
	print_summary(status);
	printf("\n%-10s%s\n", "digits", text_of(status, "digits"));
	json_array_foreach(json_object_get(status, "devices"), i, item) {
		const json_t *latency = json_object_get(item, "latency_ms");

		printf("%-10s%s", text_of(item, "name"), text_of(item, "state"));
		if (*text_of(item, "detail"))
			printf(": %s", text_of(item, "detail"));
		if (latency && text_is(item, "state", "ok"))
			printf(", latency %g ms, %d underruns", json_number_value(latency),
			       number_of(item, "underruns"));
		putchar('\n');
	}
	json_array_foreach(json_object_get(status, "faults"), i, item)
		printf("%-10s%s: %s\n", "fault", text_of(item, "code"), text_of(item, "message"));
}

void words_print(const json_t *message)
{
	if (json_object_get(message, "event")) {
		print_event(message);
	} else if (json_object_get(message, "devices")) {
		print_status(message);
	} else {
		print_summary(message);
		putchar('\n');
	}
}
