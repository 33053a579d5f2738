/* The commands of the control socket, shared by simond and simonctl. */
#pragma once

#include "core/catalog.h"
#include "core/event.h"

#define DEFAULT_SOCKET "/run/simond/control"
#define PROTOCOL_VERSION 1
#define REQUEST_LIMIT 256
/* A request may start with this, and a deadline in microseconds. */
#define DEADLINE_PREFIX "by"
/* Then may come this, and what the status must still be, as in round=2,won=false. */
#define CONDITION_PREFIX "if"

enum verb {
	VERB_STATUS,
	VERB_STATS,
	VERB_TOP,
	VERB_SCREEN,
	VERB_RECORDS,
	VERB_RECENT,
	VERB_RESTORE,
	VERB_RESTORED,
	VERB_UNDO,
	VERB_WIN, /* hands the core the command's event, if the id is that of the last win */
	VERB_PROBLEM,
	VERB_CONFIG,
	VERB_PREVIEW,
	VERB_INTERVIEW,
	VERB_HOTSPOT,
	VERB_ADDRESS,
	VERB_PRESET, /* hands the core the command's event, with the number of the named preset */
	VERB_WATCH,
	VERB_FRAMES,
	VERB_TAP,
	VERB_PRESS,
	VERB_RELEASE,
	VERB_EVENT, /* hands the core the command's event */
};

enum argument {
	ARGUMENT_NONE,
	ARGUMENT_PAD,
	ARGUMENT_GAME,
	ARGUMENT_PERCENT,
	ARGUMENT_COUNT,
	ARGUMENT_ON_OFF,
	ARGUMENT_CLEAR,
	ARGUMENT_UNTIL,
	ARGUMENT_NAME, /* the rest of the line, which must not be empty */
	ARGUMENT_ID,
	ARGUMENT_TEXT, /* the rest of the line */
};

/* The programs that report their problems to simond, which shows them as warnings. */
enum reporter {
	REPORTER_WEB,
	REPORTER_MQTT,
	REPORTERS,
};

/* How the tools offer a command. */
enum command_flag {
	COMMAND_LINK = 1 << 0,	 /* simon-web runs it for GET /link/SECRET/NAME */
	COMMAND_BUTTON = 1 << 1, /* simon-mqtt announces it to Home Assistant as a button */
	COMMAND_TOGGLE = 1 << 2, /* one of a pair; simonctl play shows only the one that applies */
	COMMAND_INTERNAL =
		1 << 3, /* only the cabinet's own programs send it; --help leaves it out */
};

struct command {
	const char *name;
	const char *help;
	enum verb verb;
	enum argument argument;
	enum event_type event;
	int value; /* unless the argument gives one */
	unsigned flags;
};

struct request {
	const struct command *command;
	enum event_type event;
	int value;
	int64_t id;	 /* of a restore or of a win */
	usec_t deadline; /* on CLOCK_MONOTONIC; after this it is refused */
	char condition[REQUEST_LIMIT + 1];
	char argument[REQUEST_LIMIT + 1];
	char problem[160];
};

extern const struct command commands[];
extern const int command_count;

/* Returns the command with exactly this name, or NULL. */
const struct command *command_find(const char *name);
/* Parses one line. Returns false, with request.problem filled in, if the line is not valid. */
bool request_parse(struct request *request, const char *line, size_t length);
/* Returns the argument as the help shows it, such as " N". */
const char *request_argument_name(enum argument argument);
