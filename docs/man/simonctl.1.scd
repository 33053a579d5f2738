simonctl(1)

# NAME

simonctl - watch, operate and play a Simon cabinet

# SYNOPSIS

*simonctl* [*--socket* _PATH_] [*--json*] _COMMAND_

# DESCRIPTION

Talks to *simond*(8), as root or as a member of the *simon* group. *--json* prints
each reply or event as it comes, one object a line.

# COMMANDS

*play* [*--demo*|*--web*|*--setup*] [*--config* _FILE_] [*--game* _NAME_]
	Start a private cabinet with no hardware, and play it in this terminal.
	Losing focus interrupts the game. With *--demo*, or with no terminal, it
	plays five steps against itself. With *--web*, it is played in a browser.
	*--setup* begins there with the set-up of a new card, on a virtual header.

*panel*
	The running cabinet, live, playable by keys and mouse. It waits for a
	daemon that restarts. Honours *NO_COLOR*.

*days* [*--csv*]
	The daily history: a row for each day and game.

*periods* [*--csv*]
	The last 100 collection periods, and then the open one.

*backup*
	Print the records and the daily history as JSON.

*restore* _FILE_
	Add what a backup of up to 128 MiB has counted; see _money.md_. If the restore has not finished after 30 s, this prints the command
	that will give the result.

*undo-restore*
	Take back the last restore, and keep what has been counted since.

*status*
	The game, each device, and each fault with its fix.

*watch*
	One line for each event, as it happens.

*frames*
	The same, and each change of light or sound.

*tap* _N_, *press* _N_, *release* _N_
	Pad _N_, as its button. A press ends when its client leaves.

*start*, *strict*, *replay*, *next*, *reset*
	That control, exactly as the rules name it. None stands in for another.

*coin*
	One coin pulse, counted apart from real ones.

*solve*
	Win at once. It is not a player's win in the records.

*hint*, *skip*
	In classic or code: show the series, or complete the round.

*enable*, *disable*
	Arm the cabinet, or keep it dark. That lasts over a power cut, until Reset
	or until the enable switch moves.

*credits* _N_, *tickets* _N_
	Set the credits, or the tickets owed.

*retry-tickets*
	Clear E7, and start the ticket dispenser again.

*collect*
	Close the present collection period, and open the next.

*recent*
	The last 20 things that touched money, oldest first.

*interrupt*
	Abort the game in progress, and refund it.

*game* [_NAME_]
	Choose a game, or step to the next on offer.

*preset* _NAME_
	Choose a preset, or *normal*. A game in progress keeps its rules.

*clear-scores* _NAME_
	Forget the best scores and the spread of scores of that preset.

*volume* _N_
	From 0 to 100. It lasts until the config's own volume changes.

*service* on|off
	Service mode, without its switch.

*sleep*, *wake*
	Go dark and silent, and come back. With *[hours]*, that lasts until they
	next open or close.

*wake* until _TIME_
	Stay open from now until that time of day, such as *22:00*, whatever the hours
	say. In the evening, a time such as *01:00* means the coming night.

*stats* [clear]
	The counts of the games, the money and the buttons. *clear* keeps the credits, the
	lifetime count of coins, the tickets, the books and the daily history.

*top* [clear]
	The ten best games of today, this month and all time, for the present game and
	preset. *clear* empties the lists of every game and preset.

*records*
	For programs: the records as JSON, and the folder that has the history.

*restored* _ID_, *undone* _ID_
	Say whether that restore, or its undo, is done.

# EXIT STATUS

0 on success. 1 if the cabinet ignored the command, or for *status* if it has a
fault. 64 for bad usage. 65 for a bad backup. 69 if there is no daemon. 75 for a
restore that has not finished, or whose result is not known.

# SEE ALSO

*simond*(8), *simon.ini*(5), _/usr/share/doc/simon-cabinet/socket.md_
