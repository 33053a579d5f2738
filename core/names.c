#include "core/names.h"

const char *const control_names[CONTROL_COUNT] = {
	[CONTROL_START] = "start", [CONTROL_STRICT] = "strict", [CONTROL_REPLAY] = "replay",
	[CONTROL_NEXT] = "next",   [CONTROL_RESET] = "reset",	[CONTROL_GAME] = "game",
	[CONTROL_COIN] = "coin",   [CONTROL_SOLVE] = "solve",	[CONTROL_SERVICE] = "service",
};

const char *const phase_names[PHASE_COUNT] = {
	[PHASE_IDLE] = "idle",	     [PHASE_PLAYBACK] = "playback", [PHASE_RESPONSE] = "response",
	[PHASE_MISTAKE] = "mistake", [PHASE_BETWEEN] = "between",   [PHASE_WON] = "won",
	[PHASE_LOST] = "lost",
};

const char *const mode_names[MODE_COUNT] = {
	[MODE_SELFTEST] = "selftest", [MODE_PLAY] = "play",	[MODE_ATTRACT] = "attract",
	[MODE_SERVICE] = "service",   [MODE_ASLEEP] = "asleep",
};

const char *const news_names[NEWS_COUNT] = {
	[NEWS_MODE] = "mode",	    [NEWS_PRESS] = "press",
	[NEWS_MISTAKE] = "mistake", [NEWS_STARTED] = "started",
	[NEWS_ROUND] = "round",	    [NEWS_WON] = "won",
	[NEWS_LOST] = "lost",	    [NEWS_INTERRUPTED] = "interrupted",
	[NEWS_RESET] = "reset",	    [NEWS_COIN] = "coin",
	[NEWS_FAULT] = "fault",
};

const char *button_name(int button)
{
	static const char *const pads[MAX_PADS] = {
		"pad 1", "pad 2",  "pad 3",  "pad 4",  "pad 5",	 "pad 6",  "pad 7",  "pad 8",
		"pad 9", "pad 10", "pad 11", "pad 12", "pad 13", "pad 14", "pad 15", "pad 16",
	};

	return button < MAX_PADS ? pads[button] : control_names[button - MAX_PADS];
}
