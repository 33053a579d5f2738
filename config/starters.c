#include <string.h>

#include "config/presets.h"
#include "config/starters.h"

#define MIXER "[audio]\nmixer = 90%\n"

const struct starter starters[] = {
	{ "home",
	  "\n[classic]\n"
	  "steps = 20 ; the rounds that win\n"
	  "cheer = yes ; a short tune after each round\n",
	  .wiring = MIXER },
	{ "museum",
	  "abandon = 20s ; a game that was left ends after this time\n"
	  "attract = 15s ; then the light show begins\n"
	  "\n[audio]\n"
	  "volume = 45%\n"
	  "\n[classic]\n"
	  "steps = 10 ; the rounds that win\n"
	  "lives = 3\n"
	  "restart = when-idle ; a newcomer may take over a game that was left\n"
	  "cheer = yes\n",
	  .wiring = MIXER "[controls]\nstrict = none\nservice = GPIO26\n"
			  "[outputs]\nstart_lamp = GPIO9\nturn_lamp = GPIO10\n" },
	{ "room",
	  "attract = 10s ; a running light shows the team that it is awake\n"
	  "abandon = off ; a team may think for as long as it likes\n"
	  "\n[outputs]\n"
	  "; Never make the win relay the only way to open an exit.\n"
	  "latch = yes ; it stays solved until Reset\n"
	  "\n[classic]\n"
	  "reveal = no ; a wrong answer does not show the right pad\n"
	  "repeat = 20s ; plays the series again for a team that has not begun\n"
	  "resume = yes ; a power cut does not cost the team its round\n"
	  "show_key = yes ; the game master sees the answer\n",
	  "\n[preset easy]\nclassic.note_length = 900ms\nclassic.reveal = yes\n"
	  "\n[preset hard]\nclassic.note_length = 350ms\nclassic.strict = yes\n",
	  MIXER "[cabinet]\npads = 5\n[pad 5]\nbutton = GPIO16\nlamp = GPIO17\n"
		"[controls]\nstart = none\nstrict = none\nhint = GPIO9\nreset = GPIO10\n"
		"solve = GPIO11\n[outputs]\nwin = GPIO7 active-low\nwin_hold = until-reset\n"
		"[display]\ndriver = none\n" },
	{ "arcade",
	  "\n[classic]\n"
	  "steps = 12 ; the rounds that win\n"
	  "lives = 3\n"
	  "timeout = 5s ; for each press\n"
	  "cheer = yes\n",
	  .wiring = MIXER "[cabinet]\npad_starts = no\n"
			  "[controls]\nstrict = none\ncoin = GPIO7\nservice = GPIO11\n"
			  "[outputs]\ncoin_accept = GPIO9\nwin = GPIO10\nwin_hold = 500ms\n"
			  "[tickets]\nmotor = GPIO26\nnotch = GPIO8\nper_round = 1\nper_win = 10\n"
			  "least = 1\n" },
	{ 0 },
};

const struct starter *starter_find(const char *kind)
{
	for (const struct starter *starter = starters; starter->kind; starter++) {
		if (strcmp(kind, starter->kind) == 0)
			return starter;
	}
	return NULL;
}

void starter_print(const struct starter *starter, FILE *out)
{
	fprintf(out,
		"; Simon cabinet. Change this file under Settings, or edit it as you like.\n"
		"; The example simon.ini lists every setting.\n\n[cabinet]\n%s",
		starter->rules);
	if (starter->presets)
		fputs(starter->presets, out);
	else
		presets_print_easy_and_hard(BIT(0), out);
	fputc('\n', out);
}
