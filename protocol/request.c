#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

#include "protocol/request.h"

#define ACTION(control) VERB_EVENT, ARGUMENT_NONE, EVENT_ACTION, control

const struct command commands[] = {
	{ "status", "game, devices and faults", VERB_STATUS },
	{ "watch", "one line for each event, as it happens", VERB_WATCH },
	{ "frames", "the same, and each change of light or sound", VERB_FRAMES },
	{ "tap", "press and release pad N", VERB_TAP, ARGUMENT_PAD },
	{ "press", "hold pad N down, until released or disconnected", VERB_PRESS, ARGUMENT_PAD },
	{ "release", "let go of pad N", VERB_RELEASE, ARGUMENT_PAD },
	{ "start", "start or restart a game", ACTION(CONTROL_START), .flags = COMMAND_LINK },
	{ "strict", "toggle strict mode", ACTION(CONTROL_STRICT) },
	{ "replay", "show the series again", ACTION(CONTROL_REPLAY) },
	{ "next", "go on to the next round", ACTION(CONTROL_NEXT) },
	{ "reset", "go back to idle, and release a latched win", ACTION(CONTROL_RESET),
	  .flags = COMMAND_LINK | COMMAND_BUTTON },
	{ "coin", "add a credit, counted apart from real coins", ACTION(CONTROL_COIN) },
	{ "solve", "win at once", ACTION(CONTROL_SOLVE), .flags = COMMAND_LINK | COMMAND_BUTTON },
	{ "hint", "show the series again, at no cost", ACTION(CONTROL_HINT),
	  .flags = COMMAND_LINK | COMMAND_BUTTON },
	{ "skip", "complete the present round", ACTION(CONTROL_SKIP),
	  .flags = COMMAND_LINK | COMMAND_BUTTON },
	{ "enable", "arm the cabinet", VERB_EVENT, ARGUMENT_NONE, EVENT_ENABLE, true,
	  .flags = COMMAND_LINK | COMMAND_BUTTON | COMMAND_TOGGLE },
	{ "disable", "keep it dark until it is enabled", VERB_EVENT, ARGUMENT_NONE, EVENT_ENABLE,
	  false, .flags = COMMAND_LINK | COMMAND_BUTTON | COMMAND_TOGGLE },
	{ "credits", "set the credits", VERB_EVENT, ARGUMENT_COUNT, EVENT_CREDITS },
	{ "tickets", "set the tickets owed", VERB_EVENT, ARGUMENT_COUNT, EVENT_TICKETS },
	{ "retry-tickets", "start the ticket dispenser again, after E7", VERB_EVENT, ARGUMENT_NONE,
	  EVENT_RETRY_TICKETS },
	{ "collect", "close the present period, and open the next", VERB_EVENT, ARGUMENT_NONE,
	  EVENT_COLLECT },
	{ "recent", "the last 20 things that touched money", VERB_RECENT },
	{ "interrupt", "abort the game in progress", VERB_EVENT, ARGUMENT_NONE, EVENT_INTERRUPT },
	{ "game", "choose a game, or step to the next", VERB_EVENT, ARGUMENT_GAME, EVENT_ACTION,
	  CONTROL_GAME },
	{ "preset", "choose a preset, or normal", VERB_PRESET, ARGUMENT_NAME, EVENT_PRESET },
	{ "clear-scores", "forget the best scores of a preset", VERB_PRESET, ARGUMENT_NAME,
	  EVENT_CLEAR_SCORES },
	{ "volume", "set the volume, from 0 to 100", VERB_EVENT, ARGUMENT_PERCENT, EVENT_VOLUME },
	{ "service", "enter or leave service mode", VERB_EVENT, ARGUMENT_ON_OFF, EVENT_SERVICE },
	{ "sleep", "go dark and silent", VERB_EVENT, ARGUMENT_NONE, EVENT_SLEEP, true },
	{ "wake", "come back from sleep; or stay open until a time", VERB_EVENT, ARGUMENT_UNTIL,
	  EVENT_SLEEP, false },
	{ "stats", "plays, coins and buttons; clear starts them again", VERB_STATS,
	  ARGUMENT_CLEAR },
	{ "top", "the ten best games; clear empties every such list", VERB_TOP, ARGUMENT_CLEAR },
	{ "records", "for programs: the records, and where the history is", VERB_RECORDS },
	{ "restore-fd", NULL, VERB_RESTORE, ARGUMENT_ID, .flags = COMMAND_INTERNAL },
	{ "restored", "say whether that restore has been carried out", VERB_RESTORED, ARGUMENT_ID },
	{ "undo-restore", NULL, VERB_UNDO, ARGUMENT_ID, .flags = COMMAND_INTERNAL },
	{ "undone", "the same for the undo of that restore", VERB_RESTORED, ARGUMENT_ID,
	  .value = true },
	{ "claim-win", NULL, VERB_WIN, ARGUMENT_ID, EVENT_CLAIM_WIN, .flags = COMMAND_INTERNAL },
	{ "confirm-win", NULL, VERB_WIN, ARGUMENT_ID, EVENT_CONFIRM_WIN,
	  .flags = COMMAND_INTERNAL },
	{ "screen-scores", NULL, VERB_SCREEN, .flags = COMMAND_INTERNAL },
	{ "config", NULL, VERB_CONFIG, .flags = COMMAND_INTERNAL },
	{ "reload", NULL, VERB_CONFIG, .value = true, .flags = COMMAND_INTERNAL },
	{ "preview", NULL, VERB_PREVIEW, ARGUMENT_TEXT, .flags = COMMAND_INTERNAL },
	{ "interview-fd", NULL, VERB_INTERVIEW, ARGUMENT_NAME, .flags = COMMAND_INTERNAL },
	{ "address", NULL, VERB_ADDRESS, ARGUMENT_TEXT, EVENT_ADDRESS, .flags = COMMAND_INTERNAL },
	{ "hotspot", NULL, VERB_HOTSPOT, ARGUMENT_COUNT, EVENT_HOTSPOT, .flags = COMMAND_INTERNAL },
	{ "web-problem", NULL, VERB_PROBLEM, ARGUMENT_TEXT, .value = REPORTER_WEB,
	  .flags = COMMAND_INTERNAL },
	{ "mqtt-problem", NULL, VERB_PROBLEM, ARGUMENT_TEXT, .value = REPORTER_MQTT,
	  .flags = COMMAND_INTERNAL },
};

const int command_count = LENGTH(commands);

const struct command *command_find(const char *name)
{
	for (int i = 0; i < command_count; i++) {
		if (strcmp(name, commands[i].name) == 0)
			return &commands[i];
	}
	return NULL;
}

const char *request_argument_name(enum argument argument)
{
	static const char *const names[] = {
		[ARGUMENT_NONE] = "",	       [ARGUMENT_PAD] = " N",
		[ARGUMENT_GAME] = " [NAME]",   [ARGUMENT_PERCENT] = " N",
		[ARGUMENT_COUNT] = " N",       [ARGUMENT_ON_OFF] = " on|off",
		[ARGUMENT_CLEAR] = " [clear]", [ARGUMENT_ID] = " ID",
		[ARGUMENT_TEXT] = " [TEXT]",   [ARGUMENT_UNTIL] = " [until T]",
		[ARGUMENT_NAME] = " NAME",
	};

	return names[argument];
}

#define reject(request, ...)                                                                       \
	(snprintf((request)->problem, sizeof((request)->problem), __VA_ARGS__), false)

/* Returns -1 for anything but a short run of digits, with or without the unit. */
static int number_in(const char *text, const char *unit)
{
	size_t length = strspn(text, "0123456789");

	if (!length || length > 4 || (text[length] && strcmp(text + length, unit) != 0))
		return -1;
	return (int)strtol(text, NULL, 10);
}

/* Returns -1 for anything but a run of up to 16 digits. */
static int64_t long_number_in(const char *text)
{
	size_t length = text ? strspn(text, "0123456789") : 0;

	return length && length <= 16 && !text[length] ? strtoll(text, NULL, 10) : -1;
}

static bool parse_game(struct request *request, const char *text)
{
	char names[80] = "";

	request->event = EVENT_SELECT;
	for (request->value = 0; request->value < catalog_count; request->value++) {
		if (strcasecmp(text, catalog_game(request->value)->name) == 0)
			return true;
	}
	for (int id = 0; id < catalog_count; id++)
		snprintf(names + strlen(names), sizeof(names) - strlen(names), "%s%s",
			 id ? ", " : "", catalog_game(id)->name);
	return reject(request, "'%.40s' is not a game; write one of %s", text, names);
}

static bool parse_until(struct request *request, const char *text)
{
	static const char *const forms[] = { " until %H:%M ", " until %I:%M %p ", " until %I %p ",
					     " until 24:00 " };

	request->event = EVENT_WAKE_UNTIL;
	for (int i = 0; i < LENGTH(forms); i++) {
		struct tm time = { 0 };
		const char *rest = strptime(text, forms[i], &time);

		request->value = 60 * time.tm_hour + time.tm_min;
		if (rest && !*rest)
			return true;
	}
	return reject(request, "write wake, or a time as in wake until 22:00");
}

static bool parse_argument(struct request *request, const char *text)
{
	const struct command *command = request->command;

	request->event = command->event;
	request->value = command->value;
	switch (command->argument) {
	case ARGUMENT_NONE:
		return !*text || reject(request, "%s takes no argument", command->name);
	case ARGUMENT_PAD:
		request->value = number_in(text, "") - 1;
		return (request->value >= 0 && request->value < MAX_PADS) ||
		       reject(request, "%s needs a pad's number, counted from 1", command->name);
	case ARGUMENT_GAME:
		return !*text || parse_game(request, text);
	case ARGUMENT_PERCENT:
		request->value = number_in(text, "%");
		return (request->value >= 0 && request->value <= 100) ||
		       reject(request, "%s needs a number from 0 to 100", command->name);
	case ARGUMENT_COUNT:
		request->value = number_in(text, "");
		return request->value >= 0 ||
		       reject(request, "%s needs a number from 0 to 9999", command->name);
	case ARGUMENT_ON_OFF:
		request->value = strcasecmp(text, "on") == 0;
		return request->value || strcasecmp(text, "off") == 0 ||
		       reject(request, "write %s on, or %s off", command->name, command->name);
	case ARGUMENT_CLEAR:
		request->value = strcasecmp(text, "clear") == 0;
		return request->value || !*text ||
		       reject(request, "write %s, or %s clear", command->name, command->name);
	case ARGUMENT_UNTIL:
		return !*text || parse_until(request, text);
	case ARGUMENT_NAME:
		return *text ||
		       reject(request, "%s needs the name of a preset; the status lists them",
			      command->name);
	case ARGUMENT_ID:
		request->id = long_number_in(text);
		return request->id > 0 ||
		       reject(request, "%s needs an id of up to 16 digits", command->name);
	case ARGUMENT_TEXT:
		return true;
	}
	return false;
}

static bool takes_words(enum argument argument)
{
	return argument == ARGUMENT_TEXT || argument == ARGUMENT_UNTIL || argument == ARGUMENT_NAME;
}

bool request_parse(struct request *request, const char *line, size_t length)
{
	static const char spaces[] = " \t\r";
	char copy[REQUEST_LIMIT + 1] = "", *rest;
	const char *name, *argument;

	*request = (struct request){ .deadline = NEVER };
	if (length > REQUEST_LIMIT || memchr(line, '\n', length))
		return reject(request, "a request is one line of at most %d bytes", REQUEST_LIMIT);
	if (memchr(line, '\0', length))
		return reject(request, "a request is text, and this one holds a zero byte");
	memcpy(copy, line, length);
	name = strtok_r(copy, spaces, &rest);
	if (name && strcmp(name, DEADLINE_PREFIX) == 0) {
		request->deadline = long_number_in(strtok_r(NULL, spaces, &rest));
		name = request->deadline < 0 ? name : strtok_r(NULL, spaces, &rest);
	}
	if (name && strcmp(name, CONDITION_PREFIX) == 0) {
		const char *condition = strtok_r(NULL, spaces, &rest);

		strcpy(request->condition, condition ? condition : "");
		name = strtok_r(NULL, spaces, &rest);
	}
	for (int i = 0; name && i < command_count; i++) {
		if (strcasecmp(name, commands[i].name) == 0)
			request->command = &commands[i];
	}
	if (!request->command)
		return reject(request, "'%.40s' is not a command; simonctl --help lists them",
			      name ? name : "");
	rest += strspn(rest, spaces);
	argument = strtok_r(NULL, takes_words(request->command->argument) ? "" : spaces, &rest);
	if (argument && strtok_r(NULL, spaces, &rest))
		return reject(request, "too many words; write %s%s", request->command->name,
			      request_argument_name(request->command->argument));
	strcpy(request->argument, argument ? argument : "");
	for (size_t end = strlen(request->argument);
	     end && strchr(spaces, request->argument[end - 1]); end--)
		request->argument[end - 1] = '\0';
	return parse_argument(request, request->argument);
}
