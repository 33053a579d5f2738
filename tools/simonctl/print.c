#include <stdio.h>
#include <string.h>

#include "tools/simonctl/ctl.h"

static bool has_fault(const json_t *status, const char *code)
{
	const json_t *fault;
	size_t i;

	json_array_foreach(json_object_get(status, "faults"), i, fault) {
		if (text_is(fault, "code", code))
			return true;
	}
	return false;
}

const char *words_prompt(const json_t *status)
{
	/* The first row that fits. Its `flag`, if it has one, must be set, accepted or raised. */
	static const struct {
		const char *key, *value, *flag, *prompt;
	} prompts[] = {
		{ "mode", "selftest", NULL, "Self-test" },
		{ "mode", "service", NULL, "Service: Start steps on" },
		{ "mode", "asleep", NULL, "Asleep" },
		{ "phase", "idle", "latched", "Won: waiting for Reset" },
		{ "phase", "idle", "interrupted", "Interrupted: Start" },
		{ "phase", "idle", "start", "Press Start" },
		{ "phase", "idle", "E2", "Out of order" },
		{ "phase", "idle", "E5", "A pad is stuck" },
		{ "phase", "idle", NULL, "Insert a coin" },
		{ "phase", "playback", NULL, "Watch and listen" },
		{ "phase", "response", NULL, "Your turn" },
		{ "phase", "mistake", NULL, "Not that one" },
		{ "phase", "between", "failed", "Wrong order: press Start" },
		{ "phase", "between", "next", "Well done: press Next" },
		{ "phase", "between", "waiting", "Well done: press Start" },
		{ "phase", "between", NULL, "Well done" },
		{ "phase", "won", NULL, "You won!" },
		{ "phase", "lost", NULL, "Game over" },
	};

	for (int i = 0; i < LENGTH(prompts); i++) {
		if (text_is(status, prompts[i].key, prompts[i].value) &&
		    (!prompts[i].flag || flag_of(status, prompts[i].flag) ||
		     accepts(status, prompts[i].flag) || has_fault(status, prompts[i].flag)))
			return prompts[i].prompt;
	}
	return "";
}

const char *words_key(const json_t *status, char text[3 * MAX_STEPS + 1])
{
	const json_t *key = json_object_get(status, "practice_key");
	char *end = text;

	*end = '\0';
	for (size_t i = 0; i < MIN(json_array_size(key), MAX_STEPS); i++)
		end += sprintf(end, "%s%u", i ? " " : "",
			       (unsigned)json_integer_value(json_array_get(key, i)) % 100);
	return text;
}

static void print_summary(const json_t *status)
{
	static const char *const flags[] = { "strict", "interrupted", "solved", "latched" };

	printf("%s, %s", text_of(status, "game"), text_of(status, "phase"));
	if (number_of(status, "round"))
		printf(", round %d of %d, %d of %d answered, %d completed",
		       number_of(status, "round"), number_of(status, "rounds"),
		       number_of(status, "progress"), number_of(status, "length"),
		       number_of(status, "completed"));
	if (number_of(status, "level"))
		printf(", level %d, wins %d", number_of(status, "level"),
		       number_of(status, "wins"));
	if (json_is_integer(json_object_get(status, "lives")))
		printf(", lives %d", number_of(status, "lives"));
	for (int i = 0; i < LENGTH(flags); i++) {
		if (flag_of(status, flags[i]))
			printf(", %s", flags[i]);
	}
	if (number_of(status, "coins_per_game"))
		printf(", credits %d", number_of(status, "credits"));
	if (flag_of(status, "win_output"))
		printf(", win output on");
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
	char key[3 * MAX_STEPS + 1];
	size_t i;

	printf("%-10s", "game");
	print_summary(status);
	if (*words_key(status, key))
		printf("\n%-10spractice key: %s", "", key);
	printf("\n%-10s", "on offer");
	json_array_foreach(json_object_get(status, "games"), i, item)
		printf("%s%s", i ? ", " : "", json_string_value(item));
	printf("\n%-10s%s\n", "digits", text_of(status, "digits"));
	printf("%-10s%d%%\n", "volume", number_of(status, "volume"));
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

static void print_stats(const json_t *stats)
{
	const json_t *row;
	const char *name;

	printf("%-10s%9s%9s%9s%9s\n", "game", "plays", "wins", "best", "mean");
	json_object_foreach(json_object_get(stats, "games"), name, row)
		printf("%-10s%9d%9d%9d%9.1f\n", name, number_of(row, "plays"),
		       number_of(row, "wins"), number_of(row, "best"),
		       json_number_value(json_object_get(row, "mean")));
	printf("\n%-10s%d, and %d through the socket; %d in the cabinet's life\n", "coins",
	       number_of(stats, "coins"), number_of(stats, "socket_coins"),
	       number_of(stats, "lifetime_coins"));
	printf("%-10s%d\n", "credits", number_of(stats, "credits"));
	printf("\n%-10s%9s%9s%18s\n", "button", "presses", "glitches", "worst bounce");
	json_object_foreach(json_object_get(stats, "buttons"), name, row)
		printf("%-10s%9d%9d%15.1f ms\n", name, number_of(row, "presses"),
		       number_of(row, "glitches"), number_of(row, "worst_bounce_us") / 1000.0);
}

void print_for_people(const json_t *message)
{
	if (json_object_get(message, "event")) {
		print_event(message);
	} else if (json_object_get(message, "buttons")) {
		print_stats(message);
	} else if (json_object_get(message, "devices")) {
		print_status(message);
	} else {
		print_summary(message);
		putchar('\n');
	}
}
