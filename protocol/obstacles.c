#include "protocol/obstacles.h"

const struct obstacle obstacle_table[RESULT_COUNT] = {
	[IGNORED_LOADING] = { "loading", "the cabinet is still reading its records",
			      "try again in a few seconds", "wait a few seconds" },
	[IGNORED_ASLEEP] = { "asleep", "the cabinet is asleep", "use wake",
			     "see [hours], or wake it in the web console" },
	[IGNORED_DISABLED] = { "disabled", "the cabinet is disabled", "use enable",
			       "enable it by its switch or the web console, or see [cabinet] "
			       "enabled" },
	[IGNORED_IN_SERVICE] = { "service", "the cabinet is in service mode", "use service off",
				 "open the service switch, or leave that mode in the web console" },
	[IGNORED_LATCHED] = { "latched", "the win is latched", "use reset", "press Reset" },
	[IGNORED_STUCK] = { "stuck", "a pad is stuck", "free it" },
	[IGNORED_OUT_OF_ORDER] = { "out of order",
				   "a button, lamp or output that the game needs is lost",
				   "see status" },
	[IGNORED_NO_CREDIT] = { "no credit", "there is not enough credit",
				"insert a coin, or use coin" },
};
