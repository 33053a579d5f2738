simon.ini(5)

# NAME

simon.ini - the Simon cabinet's config file

# SYNOPSIS

_/boot/firmware/simon.ini_, _/boot/simon.ini_, _/etc/simon.ini_

# DESCRIPTION

*simond*(8) reads the first of these files that exists. It also accepts
_simon.ini.txt_ or _simon.ini.ini_, with a warning. A power cut can leave a file with no
setting in it, so that is the fault E1 once other settings have been in force. To go back to the defaults, write *[cabinet]* and *pads = 4*.

Keep the file writable only by root, because an ALSA device name can run a command.
In _/etc_, give it the group *simon* and mode 640, to keep its secrets from other users.

A line is a *[section]*, or _key_ *=* _value_. Sections, keys and words may be
in upper or lower case, and *-* is the same as *\_*. The file may be UTF-8,
UTF-16 with a byte order mark, or Windows-1252, with any kind of line break. It may have 64 KiB, and one setting 1000 bytes.

A *;* or *#* begins a comment, unless it is inside quotes. But in a text, a list or
a pin, a sign with no space beside it is part of the value, as in *Escape#2026*,
and so are the signs in *3; 1; 4* and *#00c040*. A sign that could be either is an
error, which quotes will settle: one in a text that has a space on only one side,
as in *Room #1*, and one that only numbers follow, as in *Room # 1* or *3 ; 1 ; 4*.

Quotes around a value, straight or curly, are removed.

*simond --check* reports each error, such as a repeated key, with its line and its fix. No
message shows a password, a secret, a URL or a *sequence*.

# VALUES

Switches
	*yes* or *no*, *true* or *false*, *on* or *off*, *1* or *0*.

Durations
	A number and *us*, *ms*, *s* or *min*, such as *1.5s*. Only *0* and *off*
	need no unit. A decimal comma works too. Where a key can be *off*, *none* and
	*no* mean the same.

Lists
	Values with commas, or semicolons, between them. Spaces also separate values,
	but not pins or time ranges.

Text
	Names, paths, passwords and URLs are used exactly as written. A tab in them is an
	error. So is an invisible character or a special space, except in a path or a
	cabinet's or pad's name. In other values, special spaces and dashes count as plain ones.

Pins
	*GPIO17*, *BCM17* or *17* names a pin by its BCM number. *PIN11*, *BOARD11* or
	*J8:11* names it by its position on the header. _CHIP_*:*_LINE_ names a line of
	another GPIO chip, where _CHIP_ is its label, a name such as *gpiochip2*, or
	its device, as in *1-0020:3*. *none* means not wired.

	A pin may be followed by *active-low* or *active-high*, and by *pull-up*,
	*pull-down* or *no-pull*. By default, a button is active-low and is pulled
	towards its inactive level, and an output is active-high.

	If the file uses a pin that a control, lamp or display has by default, that
	part becomes unwired, with a warning. It is an error to leave a pad without a
	button, or to use a pin of an I2C, SPI or I2S bus that the config needs.

Encoder keys
	A key of a USB encoder can replace a button's pin: *input1:BTN_TRIGGER*,
	*input1:KEY_Z*, or a stick direction such as *input1:ABS_X-*. The names are
	Linux's input event names. Write a key that has no name by its code, as in
	*input1:0x12c*.

Sound files
	WAV, FLAC, Ogg or MP3, of up to 30 s. A relative path starts from the folder of
	_simon.ini_. If that is _/etc_, a plain name is first looked for in
	_/var/lib/simon-sounds_, where Settings keeps its uploads. The daemon's user
	must be able to read the file, and cannot see
	_/home_ or _/tmp_. If a file cannot be used, the cabinet raises E3, and plays the built-in sound.

# KEYS

Each key is shown with its default.

## [cabinet]

*name* = auto
	Up to 64 bytes. With *auto*, the host name.

*pads* = 4
	The number of pads, from 2 to 16.

*games* = classic
	The games that can be chosen: any of *classic*, *practice*, *grid*, *extend*,
	*elimination*, *span* and *code*. The first is selected at power-on.

*abandon* = 60s
	A game is interrupted when it has waited this long in total since the last
	right press, or never with *off*. Practice is never abandoned.

*attract* = 30s
	How long the cabinet is idle before the silent light show starts, or *off*.

*coins_per_game* = 0
	The number of coin pulses that buy one game, up to 99. 0 is free play.

*coin_value* = none
	What one coin pulse is worth, such as *0.50 EUR* or *$0.25*. The console and the
	CSVs then also show money. Every amount uses the present value, also for earlier
	days.

*pad_starts* = yes
	Whether a pad can start a game when the cabinet is idle. With *no*, only Start
	can, so a faulty pad cannot spend credits.

*pad_presets* = none
	A preset, or *normal*, for each pad, as in *easy, easy, hard, hard*. The pad that
	starts a game chooses its preset, for that game only, on top of the one in force.
	Those presets cannot set the price.

*enabled* = yes
	With *no*, the cabinet is dark on a new card and after each Reset, until it
	is enabled.

*csv* = comma
	With *semicolon*, reports have semicolons between their columns and decimal
	commas, as a spreadsheet needs where the decimal sign is a comma.

*seed* = random
	With a number, the same games are played after each start of the daemon.

*chip* = auto
	The GPIO chip of the 40-pin header. *auto* finds a Raspberry Pi's.

## [pad N]

The defaults shown are those of pad 1. Pads 2 to 4 have buttons on GPIO6, 12 and
13, and lamps on GPIO23, 24 and 25. Further pads have no default pins, and their
pitches continue up a scale.

*name* = Circle
	The pad's name on screens.

*color* = green
	A colour name or *#*_rrggbb_, for pixels and screens. The key may be spelt *colour*.

*button* = GPIO5
	The pin or encoder key of the pad's button. Every pad needs one.

*lamp* = GPIO22
	The pin of the pad's lamp. With *[pixels]*, the default is *none*.

*pitch* = 415Hz
	The pitch of the pad's note, from 50 to 4000 Hz.

*sound* = none
	A sound file that replaces the note. It stops when the note would end.

## [controls]

*start* = GPIO16
	Starts a game. With *none*, any pad does.

*strict* = GPIO26
	Toggles strict mode in classic.

*replay* = none
	In practice, shows the series again; with *none*, Strict does that. Between games of
	classic, shows the last series, and at a second press the longest.

*next* = none
	In practice, goes on to the next round. With *none*, Start does this.

*reset* = none
	Goes back to idle, and releases a latched win.

*game* = none
	Selects the next game in *[cabinet] games*.

*service* = none
	A switch: the cabinet is in service mode while it is closed.

*coin* = none
	A coin acceptor's pulses; see *coin_pulse*.

*solve* = none
	Wins the game at once.

*hint* = none
	In classic and code, shows the series or the code.

*enable* = none
	A switch: the cabinet is enabled while it is closed, whatever *[cabinet]
	enabled* says. An *enable* or *disable* command overrides the switch until the
	switch next moves, or until Reset.

## [input N]

Up to four USB encoders or keyboards.

*device* = auto
	Part of a device name, or a path. In a name, case, spaces and punctuation do not
	matter. *auto* takes the first joystick or gamepad, and never a keyboard. If two
	devices are identical, name each by its port in _/dev/input/by-path_.

## [buttons]

*glitch* = 5ms
	A button must stay closed this long to count as pressed. With 0, the first edge
	counts.

*debounce* = 20ms
	A button must stay open this long to count as released.

*coin_pulse* = 15ms
	The shortest pulse that counts on the *coin* input, where it replaces *glitch*.
	Below 11 ms, mains hum can add credits. On that input, *debounce* is at most 10
	ms.

*stuck* = 10s
	A button that is held longer than this is ignored until it is released. *off*
	disables the check.

## [outputs]

*strict_lamp* = none
	Lit in strict mode.

*start_lamp* = none
	Lit when the cabinet is waiting for Start.

*win* = none
	Active after a win. It must never be the only release of an exit door.

*win_hold* = 2s
	How long *win* stays active. With *until-reset* the win is latched: it blocks
	new games until Reset, and survives a power cut.

*latch* = no
	With *yes*, a win is latched although *win* is only a pulse, as a solenoid
	lock needs. A restart does not repeat the pulse, but a Solve does.

*turn_lamp* = none
	Lit while it is the player's turn.

*playing* = none
	Active during a game.

*mistake* = none
	Active for a second after each mistake.

*round* = none
	Active for half a second after each completed round, in any game.

*fault* = none
	Active while any fault is raised.

*coin_accept* = none
	Active only while a coin could buy a game.

*coin_meter* = none
	Gives a mechanical meter, through a driver, a pulse of 60 ms for each real coin pulse.

*always_on* = none
	Up to four pins that are active while the daemon runs, for example to supply
	buttons or to enable an amplifier.

## [tickets]

*motor* = none
	The ticket dispenser's enable line. With *none*, tickets are counted but not
	dispensed.

*notch* = none
	The dispenser's notch sensor, wired like a button. On this input, *glitch* is
	at most 5 ms, and *debounce* at most 10 ms.

*per_round* = 0
	Tickets for each completed round of a paid game that is won or lost.

*per_win* = 0
	Extra tickets for a win.

*least* = 0
	The fewest tickets for a paid game that is touched and played to its end.

*most* = unlimited
	The most tickets that one game can earn.

*jam* = 3s
	If the motor runs this long with no notch, it stops and E7 is raised.

## [display]

*driver* = tm1637
	One of *tm1637*, *ht16k33*, *max7219*, *74hc595*, *segments* or *none*. The
	keys for other drivers are ignored.

*digits* = 4
	The default is 8 for max7219, and 2 for 74hc595 and segments. A single digit shows
	two characters in turn.

*order* = normal
	*normal*, *reversed*, or a list of the digit that each position shows, from the
	left, as in *3, 2, 1, 6, 5, 4*.

*brightness* = 80%
	For tm1637, ht16k33 and max7219. 0 is the dimmest, and is not off.

*clock* = GPIO17
	The clock pin, for tm1637, max7219 and 74hc595.

*data* = GPIO27
	The data pin, for tm1637, max7219 and 74hc595.

*load* = none
	The load (latch) pin, which max7219 and 74hc595 require.

*bit_delay* = 100us
	For tm1637: the least time between edges.

*bus* = 1
	For ht16k33: the N of _/dev/i2c-N_.

*address* = 0x70
	For ht16k33: the I2C address, from 0x70 to 0x77.

*common* = cathode
	For 74hc595 and segments: whether the digits have a common *cathode* or a
	common *anode*.

*digit1* = none
	For segments: the left digit's seven pins, a to g.

*digit2* = none
	For segments: the right digit's seven pins.

## [pixels]

*device* = none
	The SPI device of a WS2812 chain, such as _/dev/spidev0.0_. The chain must run
	through the pads in numerical order.

*order* = grb
	The order in which the pixels expect red, green and blue.

*per_pad* = 1
	The number of pixels under each pad. The whole chain may have at most 444.

*brightness* = 40%
	The brightness of the pixels, which also limits their current.

## [audio]

*device* = auto
	An ALSA device name, or *none*. *auto* prefers USB, then a HAT, HDMI and the headphone
	jack, also if a card appears later.

*volume* = 70%
	The volume at first. One that staff set replaces it, until this key is changed.

*voice* = organ
	The sound of the notes: *organ*, *toy* (a square wave and a low rasp) or *bell*
	(struck, and dying away). A buzzer has only its own.

*guide* = no
	For a player who cannot see: a tick when it is their turn, and at the end one
	beep for each point, in groups of five.

*mixer* = keep
	From 1% to 100%: unmutes the sound card and sets its mixer to this level each
	time it is opened. 100% is 0 dB. With *keep*, the card starts at -20 dB after
	each power cut.

*latency* = auto
	The length of the audio buffer. *auto* begins short, and grows after underruns.

*sleep_after* = off
	Closes the audio stream after this much silence. An amplifier may then pop, and
	a TV may miss the first note.

## [sounds]

Each key names a sound file, which plays to its end unless another sound begins.

*start* = none
	Plays when a game begins. The first note follows 0.8 s later.

*round* = none
	Replaces the sound of *[classic] cheer*, and of a completed round in span or
	code.

*mistake* = none
	Plays after a wrong press, or when the time for a press runs out.

*win* = none
	Plays when a game is won.

*loss* = none
	Plays when a game is lost, except span.

*best* = none
	Plays for a new best score, after the sound that ends the game.

*coin* = none
	Replaces the chime for a coin. Neither plays while a series is being shown.

*attract* = none
	Plays when the light show begins, and then once a minute.

## [buzzer]

A buzzer plays together with any sound card, and a missing card is then no fault.

*pin* = none
	Any header pin. The pin is inactive during silence, and when the volume is 0.

*type* = passive
	*passive*, or *active* for a buzzer that makes its own fixed pitch.

*octave* = 0
	Raises the notes by up to 3 octaves, to where a piezo buzzer is loud. No note
	goes above 5 kHz.

## [hours]

Once its clock is set, the cabinet sleeps outside its opening hours.

*open* = always
	Up to four time ranges, as in *09:00-18:00* or *9am-6pm*, or *closed*. A range such as *17:00-02:00* continues into
	the next day, and counts in the reports for the day on which it began.
	A range that seems to lack its *pm*, such as *9:00-5:00*, is an error; if it is meant, write *9am-5am*.

*monday* = usual
	The hours for that day, or *closed*, or *always*. With *usual*, *open* applies.

*tuesday* = usual
	As for *monday*.

*wednesday* = usual
	As for *monday*.

*thursday* = usual
	As for *monday*.

*friday* = usual
	As for *monday*.

*saturday* = usual
	As for *monday*.

*sunday* = usual
	As for *monday*.

*closed_on* = none
	Up to 32 days or ranges on which the cabinet stays closed, as in *Dec 25, Jan 1,
	2027-08-02 to 2027-08-15*. A date with no year counts in every year. Write the
	month as a word, or put the year first: *01/05* is an error.

*timezone* = system
	A time zone, such as *Europe/London* or *America/New_York*. It also decides
	when a day begins. Name a city, or *UTC*: names such as *EST* or *GMT* are errors,
	because they have no summer time. On the card image, the hours need this key.

*clock_module* = no
	Whether a DS3231 battery clock is fitted. A save under Settings then adds its lines
	to the card image's _config.txt_.

## [mqtt]

The TLS files are in PEM format. A relative path starts from the folder of _simon.ini_.
The group *simon* must be able to read them, outside _/home_, _/root_ and _/tmp_.

*broker* = off
	_HOST_ or _HOST_*:*_PORT_. The connection uses TLS if *mqtts://* comes first,
	if the port is 8883, or if *ca_file* or *cert_file* is set. The default port
	is 1883, or 8883 with TLS.

*user* = none
	The user name, for a broker that requires one.

*password* = none
	That user's password.

*ca_file* = none
	The certificate of the authority that signed the broker's certificate. With
	*none*, the system's authorities are trusted.

*cert_file* = none
	The cabinet's client certificate, for a broker that requires one.

*key_file* = none
	The private key of *cert_file*, with no passphrase. Set both or neither.

*name* = auto
	The _NAME_ in *simon/*_NAME_*/status*. With *auto*, the host name.

*commands* = no
	Whether to run the commands that arrive on the command topic.

*discovery* = no
	Whether to announce the cabinet to Home Assistant.

*show_key* = no
	Whether to publish what gives an answer away: a game's own *show_key*, and the
	pads that are pressed in a game with a fixed answer.

## [hotspot]

The card image's own Wi-Fi network; see *simon-wifi*(8).

*password* = none
	From 8 to 63 characters, which switch the hotspot on. A new password restarts the
	hotspot, so each phone must join again. Its name follows the cabinet's when it next
	comes up.

*always* = no
	With *no*, the hotspot goes down 15 minutes after the console was last used.

## [show]

The screen for the public; see *[web] show*.

*languages* = en
	One or two of *en*, *fr*, *de* and *es*, which are shown together. A file such as
	_simon-language-it.txt_ beside _simon.ini_ adds another.

*title* = auto
	The screen's heading. With *auto*, the cabinet's name.

## [web]

*listen* = off
	An address and a port. *0.0.0.0:8080* listens on every network.

*secret* = none
	The password of the console. With *none* and no *admin_secret*, the console is
	read-only.
	The example *choose-your-own* is an error.

*admin_secret* = none
	The password that also opens Settings in the console. It must differ from
	*secret*. With *none*, nothing can be written from the network.

*links* = no
	Whether to accept commands as links, which are URLs that contain the secret.

*show* = no
	Whether anyone may open _/show_, a screen for the public that has no controls.

*on_*_EVENT_
	A URL to fetch when that event happens. Every event of the socket but *change*
	has such a key, as *on_won* and *on_reset* do.

## [classic]

*steps* = 20
	The last round, which wins the game; up to 99. With a fixed *sequence*, the
	default is the length of that sequence.

*first_round* = 1
	The round that a game starts in. Without *lengths*, round _N_ has _N_ steps.

*strict* = no
	Whether strict mode is on at first.

*lives* = unlimited
	The number of mistakes that ends the game.

*timeout* = off
	The time allowed for each press.

*speed_up_at* = 5, 9, 13
	The rounds at which the tempo increases, or *none*.

*note_length* = 600ms, 480ms, 380ms, 280ms
	How long each note lasts at first. The later tempos keep their proportions. Or a
	list with a length for each tempo: one more than *speed_up_at* has.

*gap* = 100ms
	The pause between notes. If a note and the gap take under 334 ms together, a
	lamp can flash more than three times a second.

*sequence* = random
	*random*, or a list of at least *steps* pad numbers. A single pad above 10
	needs a comma after it, since *12* could also mean *1, 2*.

*lengths* = growing
	The length of each round, such as *3, 5, 7*. It replaces *steps*.

*answer* = forward
	With *reverse*, the player repeats the series from last to first.

*reveal* = yes
	With *no*, all pads flash after a mistake or a loss, not the right one.

*restart* = yes
	With *no*, Start is ignored during a game. With *when-idle*, it ends a free
	game only once that has waited 5 s for a press.

*early_answer* = yes
	With *yes*, the player may press the first pad of the answer during the last
	note of the series, which ends that note. A wrong pad is then ignored. A player
	who was only copying that note may still give the whole answer.

*cheer* = no
	Marks each completed round with a short light and sound.

*repeat* = off
	Plays the series again, at no cost, when no answer has been begun for this
	long. It has no effect unless it is shorter than *timeout*.

*resume* = no
	After a free game was interrupted or lost its power, the next begins at that round,
	until Reset or a change of its answer or rounds.

*show_key* = no
	Shows staff the whole sequence, and what has been pressed.

## [practice]

*steps* = 5
	The number of rounds needed to win.

*note_length* = 350ms
	The length of each note, in every round.

*gap* = 150ms
	The pause after each note.

*timeout* = off
	As in classic.

*sequence* = random
	As in classic.

*show_key* = no
	As in classic.

## [grid]

*first_level* = 3
	The number of pads that blink in the first level.

*last_level* = 7
	The number of pads that blink in the last level, at most *pads*.

*wins_per_level* = 3
	The number of successes that completes a level. They need not be consecutive.

*blink* = 200ms
	The length of one step of a blink. Each pad takes five steps: its own colour,
	white, its own colour, white, its own colour.

*lives* = unlimited
	The number of failures that ends the game.

## [extend]

*steps* = 31
	The length of the series that wins, up to 99.

*timeout* = 5s
	The time allowed for each press, or *off*.

## [elimination]

*steps* = 31
	The length of the series at which all remaining players share the win.

*timeout* = 5s
	As in extend.

*join* = off
	How long the players have to press their pads to be in. With *off*, every
	pad is in.

## [span]

*first_length* = 2
	The length of the first series.

*last_length* = 9
	The length that wins, up to 99.

*tries* = 2
	How many series of one length the player may get wrong before the game ends.

## [code]

*stage1* = none
	The first code, as a list of pads such as *3, 1, 4*. The game needs it.

*stage2* = none
	A further code. The codes are entered in order.

*stage3* = none
	As for *stage2*.

*stage4* = none
	As for *stage2*.

*timeout* = 5s
	A pause this long in the middle of a code clears that entry. With *off*, only
	a whole entry is cleared.

*resume* = no
	As in classic.

*show_key* = no
	As in classic, for the present stage's code.

## [preset NAME]

Up to eight presets. A name has up to 30 bytes, and none of *, + / " [ ] ; # =*. A
preset sets other keys as _section_*.*_key_, as in *classic.steps = 6*: any key of a
game, *cabinet.games*, *cabinet.coins_per_game*, and the four numbers of
*[tickets]*. It also has two keys of its own.

*hours* = none
	The times at which the preset is in force by itself, as in *17:00-19:00*. This
	needs the clock and the time zone. The hours of two presets must not overlap.

*days* = all
	The weekdays on which those hours begin, as in *monday, tuesday* or *mon-fri*.

# SEE ALSO

*simond*(8), *simonctl*(1), and the examples in _/usr/share/simon-cabinet/examples_
