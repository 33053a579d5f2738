#include "core/names.h"

const char *const control_names[CONTROL_COUNT] = {
	[CONTROL_START] = "start", [CONTROL_STRICT] = "strict", [CONTROL_REPLAY] = "replay",
	[CONTROL_NEXT] = "next",   [CONTROL_RESET] = "reset",	[CONTROL_GAME] = "game",
	[CONTROL_COIN] = "coin",   [CONTROL_SOLVE] = "solve",	[CONTROL_SERVICE] = "service",
	[CONTROL_HINT] = "hint",   [CONTROL_ENABLE] = "enable", [CONTROL_NOTCH] = "notch",
	[CONTROL_SKIP] = "skip",
};

const char *const cause_names[CAUSE_COUNT] = {
	[CAUSE_WRONG] = "wrong",
	[CAUSE_TOO_SLOW] = "too slow",
	[CAUSE_TOO_FEW_PLAYERS] = "too few players",
	[CAUSE_ABANDONED] = "abandoned",
	[CAUSE_COMMAND] = "command",
	[CAUSE_STOP] = "stop",
	[CAUSE_SERVICE] = "service",
	[CAUSE_ASLEEP] = "asleep",
	[CAUSE_DISABLED] = "disabled",
	[CAUSE_LOST_PART] = "lost part",
	[CAUSE_STUCK_PAD] = "stuck pad",
	[CAUSE_STALL] = "stall",
	[CAUSE_LATCHED] = "latched",
};

const char *const verdict_names[VERDICT_COUNT] = {
	[VERDICT_WON] = "won",
	[VERDICT_LOST] = "lost",
	[VERDICT_SOLVED] = "solved",
	[VERDICT_INTERRUPTED] = "interrupted",
};

const char *const phase_names[PHASE_COUNT] = {
	[PHASE_IDLE] = "idle",	     [PHASE_PLAYBACK] = "playback", [PHASE_RESPONSE] = "response",
	[PHASE_MISTAKE] = "mistake", [PHASE_BETWEEN] = "between",   [PHASE_WON] = "won",
	[PHASE_LOST] = "lost",
};

const char *const mode_names[MODE_COUNT] = {
	[MODE_LOADING] = "loading",   [MODE_SELFTEST] = "selftest", [MODE_PLAY] = "play",
	[MODE_ATTRACT] = "attract",   [MODE_SERVICE] = "service",   [MODE_ASLEEP] = "asleep",
	[MODE_DISABLED] = "disabled",
};

const char *const records_names[RECORDS_STATES] = {
	[RECORDS_LOADING] = "loading",
	[RECORDS_READY] = "ready",
	[RECORDS_UNREADABLE] = "unreadable",
	[RECORDS_TOO_NEW] = "too new",
};

const char *const hours_names[HOURS_STATES] = {
	[HOURS_NONE] = "none",
	[HOURS_OPEN] = "open",
	[HOURS_CLOSED] = "closed",
	[HOURS_NO_CLOCK] = "clock not set",
	[HOURS_NO_ZONE] = "zone not set",
};

const char *const trait_names[TRAIT_COUNT] = {
	[TRAIT_KEEPS_RESULT] = "keeps result",		 [TRAIT_WAITS_FOR_EVER] = "waits for ever",
	[TRAIT_SHOWS_STANDING] = "shows standing",	 [TRAIT_NO_PLAYBACK] = "no playback",
	[TRAIT_START_KEEPS_SCORE] = "start keeps score", [TRAIT_RESUMES] = "resumes",
};

const char *const notice_names[NOTICE_COUNT] = {
	[NOTICE_MODE] = "mode",		  [NOTICE_PRESS] = "press",
	[NOTICE_MISTAKE] = "mistake",	  [NOTICE_STARTED] = "started",
	[NOTICE_ROUND] = "round",	  [NOTICE_WON] = "won",
	[NOTICE_LOST] = "lost",		  [NOTICE_INTERRUPTED] = "interrupted",
	[NOTICE_RESET] = "reset",	  [NOTICE_COIN] = "coin",
	[NOTICE_FAULT] = "fault",	  [NOTICE_TURN] = "turn",
	[NOTICE_IDLE] = "idle",		  [NOTICE_GAME] = "game",
	[NOTICE_STRICT] = "strict",	  [NOTICE_VOLUME] = "volume",
	[NOTICE_OUTPUT] = "output",	  [NOTICE_CHANGE] = "change",
	[NOTICE_HINT] = "hint",		  [NOTICE_BEST] = "best",
	[NOTICE_TICKETS] = "tickets",	  [NOTICE_WARNING] = "warning",
	[NOTICE_FINISHED] = "finished",	  [NOTICE_CONFIG] = "config",
	[NOTICE_COLLECTED] = "collected", [NOTICE_BEST_TODAY] = "best_today",
	[NOTICE_PRESET] = "preset",
};

const char *button_name(int button)
{
	static const char *const pads[MAX_PADS] = {
		"pad 1", "pad 2",  "pad 3",  "pad 4",  "pad 5",	 "pad 6",  "pad 7",  "pad 8",
		"pad 9", "pad 10", "pad 11", "pad 12", "pad 13", "pad 14", "pad 15", "pad 16",
	};

	return button < MAX_PADS ? pads[button] : control_names[button - MAX_PADS];
}
