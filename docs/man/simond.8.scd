simond(8)

# NAME

simond - run a Simon cabinet

# SYNOPSIS

*simond* [*--config* _FILE_] [*--socket* _PATH_] [*--state* _DIR_] [*--virtual*] [*--verbose*]

*simond* *--check*|*--wiring*|*--setup* [*--config* _FILE_]

*simond* *--safe* [*--socket* _PATH_]

# DESCRIPTION

Plays memory games on buttons and lamps wired to GPIO lines, with tones through
ALSA and a count on a seven-segment display. It runs in the foreground, logs to
standard error, and is normally started by _simond.service_.

With no config file it drives no pin, since the defaults could short a board that
is wired otherwise. It raises E1, and starts to play a few seconds after a file
appears. Only an empty file needs a reload.

Started without *--config* on a bad file, it runs the last config that worked,
and shows E1 and the number of the bad line on the digits.

Hardware that is missing or busy raises a fault, and is tried again every few
seconds. It is never a reason to exit.

# OPTIONS

*--config* _FILE_
	Instead of the places in *simon.ini*(5).

*--socket* _PATH_
	The control socket. By default _/run/simond/control_.

*--state* _DIR_
	The records and the last good config. By default _/var/lib/simond_.

*--virtual*
	Open no GPIO and no display. Sound plays on the desktop's default device,
	if there is one.

*--verbose*
	Log every event.

*--check*
	Check the config, and print every setting in force as a config file. Two
	files that mean the same print the same. Touches no hardware.

*--wiring*
	Draw the 40-pin header with what is wired to each pin. Touches no hardware.

*--setup*
	Find each button by listening, and each lamp by lighting the pins that you
	name. Then try the sound, draw the header, and save. Only the wiring that it
	asks about changes; every other setting and comment stays, and the pins of
	other outputs are left alone. The old file is kept as _simon.ini.old_. Stop
	the daemon first. It exits with 1 if it is interrupted, which changes nothing,
	and 69 if the daemon has the pins. *--interview* is its private form for a phone.

*--safe*
	Make the last run's outputs inactive, and exit. It reads the note that the
	daemon left beside its socket, and not the config, which may have changed.

*--which*
	Print the path of the config that is found without *--config*. Exit with 66 if
	there is none.

*--help*, *--version*
	Print that, and exit.

# SIGNALS

*SIGHUP*
	Reread the config, and apply it once no game is in progress, no win is
	latched, and the win output and the ticket motor are off. A code game with
	nothing entered and no stage won is not waited for. A bad file raises E1 and leaves the old one running.

*SIGTERM*, *SIGINT*
	Refund a paid game, make the outputs inactive, save the records and exit.
	The disk is waited for up to 3.5 s, and any other device for 0.4 s.

# EXIT STATUS

0 after a clean stop, 64 for bad usage, 73 if the socket cannot be made or another
simond has the state folder, and 78 for a bad config.

# FILES

_/var/lib/simond/records.json_, _records.json.copy_
	The records; see _operating.md_.

_/var/lib/simond/history.db_
	The daily history before today, in SQLite. Its tables may change in any version,
	so read it with *simonctl days*. A _days.jsonl_ beside it is imported, and renamed.

_/var/lib/simond/undo-\*.json_
	The books as they were before each restore that can be undone.

_/var/lib/simond/last-good.ini_
	The last config that worked.

_/usr/share/doc/simon-cabinet_
	The manual, with the fault codes in _troubleshooting.md_.

# SEE ALSO

*simon.ini*(5), *simonctl*(1), *simon-desk*(8), *simon-mqtt*(8)
