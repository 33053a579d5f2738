#include <stdio.h>
#include <string.h>

#include "core/scoreboards.h"
#include "tools/simonctl/print.h"

/* Writes a field's name as words, and returns `label`. */
static char *label_for(const char *name, char *label, size_t size)
{
	snprintf(label, size, "%s", name);
	for (char *at = label; (at = strchr(at, '_'));)
		*at = ' ';
	return label;
}

bool figure_text(const json_t *status, int index, struct figure_text *text)
{
	const char *name = json_string_value(
		json_array_get(json_object_get(status, "figures"), (size_t)index));
	const json_t *value;
	char *end = text->value;

	if (!name)
		return false;
	label_for(name, text->label, sizeof(text->label));
	value = json_object_get(status, name);
	*end = '\0';
	if (json_is_integer(value))
		sprintf(end, "%d", number_of(status, name));
	for (size_t i = 0; i < MIN(json_array_size(value), MAX_STEPS); i++)
		end += sprintf(end, "%s%u", i ? " " : "",
			       (unsigned)json_integer_value(json_array_get(value, i)) % 100);
	return true;
}

bool result_text(const json_t *status, char text[RESULT_TEXT_SIZE])
{
	const json_t *result = json_object_get(status, "result");
	const char *cause = text_of(result, "cause");

	snprintf(text, RESULT_TEXT_SIZE, "%s%s%s%s", text_of(result, "outcome"), *cause ? " (" : "",
		 cause, *cause ? ")" : "");
	return json_is_object(result);
}

static void print_summary(const json_t *status)
{
	static const char *const flags[] = { "strict", "interrupted", "solved", "latched" };
	struct figure_text figure;

	printf("%s, %s", text_of(status, "game"), text_of(status, "phase"));
	if (number_of(status, "round"))
		printf(", round %d of %d, %d of %d answered, %d completed",
		       number_of(status, "round"), number_of(status, "rounds"),
		       number_of(status, "progress"), number_of(status, "length"),
		       number_of(status, "completed"));
	for (int i = 0; figure_text(status, i, &figure); i++) {
		if (figure.value[0])
			printf(", %s %s", figure.label, figure.value);
	}
	if (json_is_integer(json_object_get(status, "lives")))
		printf(", lives %d", number_of(status, "lives"));
	for (int i = 0; i < LENGTH(flags); i++) {
		if (flag_of(status, flags[i]))
			printf(", %s", flags[i]);
	}
	if (number_of(status, "coins_per_game") &&
	    json_is_integer(json_object_get(status, "credits")))
		printf(", credits %d", number_of(status, "credits"));
	if (number_of(status, "hints"))
		printf(", hints %d", number_of(status, "hints"));
	if (number_of(status, "tickets_owed"))
		printf(", tickets owed %d", number_of(status, "tickets_owed"));
	if (flag_of(status, "win_output"))
		printf(", win output on");
	if (*text_of(status, "preset") && !text_is(status, "preset", NORMAL))
		printf(", preset %s", text_of(status, "preset"));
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
	const json_t *result = json_object_get(status, "result"), *item;
	char ending[RESULT_TEXT_SIZE];
	size_t i;

	printf("%-10s%s\n%-10s", "name", text_of(status, "name"), "game");
	print_summary(status);
	if (result_text(status, ending))
		printf("\n%-10s%s, score %d, mistakes %d, %d s", "result", ending,
		       number_of(result, "score"), number_of(result, "mistakes"),
		       number_of(result, "seconds"));
	printf("\n%-10s", "on offer");
	json_array_foreach(json_object_get(status, "games"), i, item)
		printf("%s%s", i ? ", " : "", json_string_value(item));
	if (json_array_size(json_object_get(status, "presets")))
		printf("\n%-10s", "presets");
	json_array_foreach(json_object_get(status, "presets"), i, item)
		printf("%s%s", i ? ", " : "", json_string_value(item));
	printf("\n%-10s%s\n", "digits", text_of(status, "digits"));
	printf("%-10s%d%%\n", "volume", number_of(status, "volume"));
	if (*text_of(status, "hours") && !text_is(status, "hours", "none"))
		printf("%-10s%s\n", "hours", text_of(status, "hours"));
	if (*text_of(status, "opens_at"))
		printf("%-10s%s\n", "opens", text_of(status, "opens_at"));
	if (*text_of(status, "closes_at"))
		printf("%-10s%s\n", "closes", text_of(status, "closes_at"));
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
	json_array_foreach(json_object_get(status, "warnings"), i, item)
		printf("%-10s%s: %s\n", "warning", text_of(item, "code"), text_of(item, "message"));
}

/* Prints how many games ended with each score, unless none has been played to its end. */
static void print_scores(const char *game, const json_t *scores)
{
	const json_t *count;
	bool any = false;
	size_t score;

	json_array_foreach(scores, score, count) {
		if (!json_integer_value(count))
			continue;
		if (!any)
			printf("%s, games by score:", game);
		printf("%s %" JSON_INTEGER_FORMAT " scored %zu", any ? "," : "",
		       json_integer_value(count), score);
		any = true;
	}
	if (any)
		putchar('\n');
}

static void print_preset(const char *preset, const json_t *games)
{
	const json_t *row;
	const char *game;

	json_object_foreach((json_t *)games, game, row) {
		printf("\n%s with the preset %s: best %d\n", game, preset, number_of(row, "best"));
		print_scores(game, json_object_get(row, "scores"));
	}
}

static void print_stats(const json_t *stats)
{
	const json_t *row;
	const char *name;

	printf("%-12s%7s%9s%9s%9s\n", "game", "plays", "wins", "best", "mean");
	json_object_foreach(json_object_get(stats, "games"), name, row)
		printf("%-12s%7d%9d%9d%9.1f\n", name, number_of(row, "plays"),
		       number_of(row, "wins"), number_of(row, "best"),
		       json_number_value(json_object_get(row, "mean")));
	json_object_foreach(json_object_get(stats, "games"), name, row)
		print_scores(name, json_object_get(row, "scores"));
	json_object_foreach(json_object_get(stats, "presets"), name, row)
		print_preset(name, row);
	putchar('\n');
	json_object_foreach((json_t *)stats, name, row) {
		if (json_integer_value(row) || strcmp(name, "coins") == 0 ||
		    strcmp(name, "credits") == 0)
			printf("%-17s%11" JSON_INTEGER_FORMAT "\n",
			       label_for(name, (char[32]){ 0 }, 32), json_integer_value(row));
	}
	row = json_object_get(stats, "books");
	if (number_of(row, "opening") || number_of(row, "coins") || number_of(row, "given"))
		printf("\nbooks: %d opening + %d coins + %d given = %d held + %d spent + %d "
		       "removed\n",
		       number_of(row, "opening"), number_of(row, "coins"), number_of(row, "given"),
		       number_of(row, "held"), number_of(row, "spent"), number_of(row, "removed"));
	printf("\n%-10s%9s%9s%18s\n", "button", "presses", "glitches", "worst bounce");
	json_object_foreach(json_object_get(stats, "buttons"), name, row)
		printf("%-10s%9d%9d%15.1f ms\n", name, number_of(row, "presses"),
		       number_of(row, "glitches"), number_of(row, "worst_bounce_us") / 1000.0);
}

static void print_recent(const json_t *entries)
{
	const json_t *entry;
	size_t i;

	json_array_foreach(entries, i, entry)
		printf("%-18s%s\n",
		       *text_of(entry, "time") ? text_of(entry, "time") : "(clock not set)",
		       text_of(entry, "text"));
	if (!json_array_size(entries))
		puts("Nothing has touched money yet.");
}

static void print_places(const char *title, const json_t *list)
{
	const json_t *game;
	size_t i;

	if (json_array_size(list))
		printf("\n%-12s%5s%10s%9s  %s\n", title, "score", "mistakes", "seconds", "time");
	json_array_foreach(list, i, game) {
		printf("%-12zu%5d", i + 1, number_of(game, "score"));
		if (json_is_null(json_object_get(game, "mistakes")))
			puts("  (an earlier version kept only the score)");
		else
			printf("%10d%9d  %s\n", number_of(game, "mistakes"),
			       number_of(game, "seconds"),
			       *text_of(game, "time") ? text_of(game, "time") : "(clock not set)");
	}
}

static void print_top(const json_t *top)
{
	bool is_normal = text_is(top, "preset", NORMAL);

	printf("%s%s%s%s\n", text_of(top, "game"), is_normal ? "" : ", preset ",
	       is_normal ? "" : text_of(top, "preset"),
	       json_array_size(json_object_get(top, "ever")) ? "" : ": no game has a score yet");
	print_places("today", json_object_get(top, "today"));
	print_places("this month", json_object_get(top, "month"));
	print_places("all time", json_object_get(top, "ever"));
}

void print_for_people(const json_t *message)
{
	if (json_object_get(message, "event")) {
		print_event(message);
	} else if (json_object_get(message, "recent")) {
		puts(text_of(message, "name"));
		print_recent(json_object_get(message, "recent"));
	} else if (json_object_get(message, "ever")) {
		print_top(message);
	} else if (json_object_get(message, "buttons")) {
		print_stats(message);
	} else if (json_object_get(message, "devices")) {
		print_status(message);
	} else {
		print_summary(message);
		putchar('\n');
	}
}
