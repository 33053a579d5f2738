simon.ini(5)

# NAME

simon.ini - the Simon cabinet's config file

# SYNOPSIS

_/boot/firmware/simon.ini_, _/boot/simon.ini_, _/etc/simon.ini_

# DESCRIPTION

*simond*(8) reads the first of these that exists. A file named _simon.ini.txt_ or
_simon.ini.ini_ in one of those places is used too, with a warning. An empty file
means the defaults. Keep the file writable only by root: an ALSA name can run a
command.

A line is a *[section]*, or _key_ *=* _value_. Sections, keys and words may be in
any case, and *-* is the same as *\_*. A comment starts with *;* or *#*, also
after a value. Quotes around a value are dropped. The file may be UTF-8, UTF-16
with a byte order mark, or Windows-1252, with any line ending. It holds at most
64 KiB, and a setting at most 1000 bytes, comments aside.

Unknown or repeated keys, bad values and pins used twice are errors.
*simond --check* reports each with its line, what is wrong, and what to write.

# VALUES

Switches
	*yes* or *no*, *true* or *false*, *on* or *off*, *1* or *0*.

Durations
	A number and *us*, *ms*, *s* or *min*, such as *1.5s*. Only *0* and *off*
	need no unit.

Lists
	Values with commas between them. Except between pins, spaces will do.

Pins
	*GPIO17*, *BCM17* or *17* by BCM number. *PIN11*, *BOARD11* or *J8:11* by
	position on the header. _CHIP_*:*_LINE_ on another chip, which is named by
	its label, as *gpiochip2*, or by its device, as in *1-0020:3*. Or *none*.

	A pin may be followed by *active-low* or *active-high*, and by *pull-up*,
	*pull-down* or *no-pull*. A button is active-low, and is pulled towards
	its inactive level. An output is active-high.

	A pin that the file names displaces a default on the same pin, with a
	warning, and that control, lamp or display is then unwired. A pad left
	without a button is an error, and so is a pin of an I2C, SPI or I2S bus
	that the config itself uses.

Encoder keys
	In place of a button's pin: *input1:BTN_TRIGGER*, *input1:KEY_Z*, or a stick
	direction such as *input1:ABS_X-*. The names are Linux's. A key that has
	none is written by its code, as in *input1:0x12c*.

Sound files
	WAV, FLAC, Ogg or MP3, of up to 30 s. A relative path is beside this file.
	The daemon's user must be able to read it, and cannot see _/home_ or _/tmp_.
	One that cannot be used is a warning from *--check*, and raises E3 while
	the built-in sound plays in its place.

# KEYS

Each is shown with its default.

## [cabinet]

*pads* = 4
	From 2 to 16.

*games* = classic
	Those on offer, of *classic*, *practice*, *grid*, *extend* and
	*elimination*. The first is chosen at power-on.

*abandon* = 60s
	How long a game waits in all for the next right press, or *off*. Practice
	is never abandoned.

*attract* = 30s
	The time in idle before the silent light show, or *off*.

*coins_per_game* = 0
	Coin pulses for one game, up to 99. 0 is free play.

*pad_starts* = yes
	Whether a pad starts a game from idle. With *no* only Start does, so a
	faulty pad cannot spend credits.

*enabled* = yes
	With *no*, the cabinet is dark on a new card and after each Reset, until it
	is enabled.

*seed* = random
	A number gives the same games after each start.

*chip* = auto
	The header's GPIO chip. *auto* finds a Raspberry Pi's by its label.

## [pad N]

The defaults are pad 1's. Pads 2 to 4 have buttons on GPIO6, 12 and 13, and lamps
on GPIO23, 24 and 25. Later pads have no pins, and their pitches continue a scale.

*name* = Circle
	Shown in the terminal.

*color* = green
	A name or *#*_rrggbb_, for pixels and the terminal. Also spelt *colour*.

*button* = GPIO5
	Every pad needs one.

*lamp* = GPIO22
	With *[pixels]*, a pad has only a lamp that the file names.

*pitch* = 415Hz
	From 50 to 4000.

*sound* = none
	A sound file in place of the note. It is cut when the note ends.

## [controls]

*start* = GPIO16
	With *none*, any pad is Start wherever a game waits for it.

*strict* = GPIO26
	Toggles strict mode in classic.

*replay* = none
	Practice: shows the series again. Strict stands in for it.

*next* = none
	Practice: goes on to the next round. Start stands in for it.

*reset* = none
	Goes back to idle, and releases a latched win.

*game* = none
	Steps through *games*.

*service* = none
	A switch: service mode lasts while it is closed.

*coin* = none
	A coin acceptor's pulses; see *coin_pulse*.

*solve* = none
	Wins at once.

*hint* = none
	Classic: shows the series again, at no cost.

*enable* = none
	A switch: closed means enabled, whatever *[cabinet] enabled* says. A socket
	word overrides it until it next moves, or until Reset.

## [input N]

Up to four USB encoders or keyboards. One is opened only if a button is on it.

*device* = auto
	The first joystick or gamepad, and never a keyboard. Or part of a name, or
	a path. Of two that are alike, name each by its port in _/dev/input/by-path_.

## [buttons]

*glitch* = 5ms
	A press must stay closed this long. 0 acts on the first edge.

*debounce* = 20ms
	A release must stay open this long.

*coin_pulse* = 15ms
	The shortest pulse on *coin* that counts, in place of *glitch*. Below 11 ms,
	mains hum can buy credits. *debounce* is at most 10 ms there.

*stuck* = 10s
	A button held longer is set aside until it is released. Or *off*.

## [outputs]

*strict_lamp* = none
	Lit in strict mode.

*start_lamp* = none
	Lit when the cabinet is waiting for Start.

*win* = none
	Active after a win. It must never be the only release of an exit door.

*win_hold* = 2s
	How long, or *until-reset*. A latched win bars new games, and lasts over a
	power cut.

*turn_lamp* = none
	Lit while it is the player's turn.

*playing* = none
	Active during a game.

*mistake* = none
	Active for a second after each mistake.

*fault* = none
	Active while any fault is raised.

*coin_accept* = none
	Active only while a coin could buy a game.

*always_on* = none
	Up to four pins that are active while the daemon runs, to feed buttons or
	to enable an amplifier.

## [tickets]

*motor* = none
	The dispenser's enable line. Without one, tickets are only counted.

*notch* = none
	Its notch output, wired as a button. For it *glitch* is at most 5 ms, and
	*debounce* 10 ms.

*per_round* = 0
	For each round completed, in a paid game that is won or lost.

*per_win* = 0
	For a win, on top of those.

*most* = unlimited
	For one game.

*jam* = 3s
	With no notch for this long, the motor stops and E7 is raised.

## [display]

*driver* = tm1637
	Or *ht16k33*, *max7219*, *74hc595*, *segments* or *none*. The keys of other
	drivers are ignored.

*digits* = 4
	By default 8 for max7219, and 2 for 74hc595 and segments. The count is in
	the two on the right. With *1*, two characters are shown in turn.

*order* = normal
	Or *reversed*, or the digit that each place shows, from the left, as in
	*3, 2, 1, 6, 5, 4*.

*brightness* = 80%
	For tm1637, ht16k33 and max7219. 0 is the dimmest, and is not off.

*clock* = GPIO17
	For tm1637, max7219 and 74hc595.

*data* = GPIO27
	For the same three.

*load* = none
	Needed for max7219 and 74hc595.

*bit_delay* = 100us
	For tm1637: the time between edges.

*bus* = 1
	For ht16k33: the N of _/dev/i2c-N_.

*address* = 0x70
	For ht16k33: up to 0x77.

*common* = cathode
	For 74hc595 and segments. Or *anode*.

*digit1* = none
	For segments: the left digit's seven pins, a to g.

*digit2* = none
	The right digit's.

## [pixels]

*device* = none
	The spidev of a WS2812 chain that runs through the pads in their order,
	such as _/dev/spidev0.0_.

*order* = grb
	The order in which the pixels want red, green and blue.

*per_pad* = 1
	A chain has at most 444 in all.

*brightness* = 40%
	Also limits their current.

## [audio]

*device* = auto
	An ALSA name, or *none*. *auto* takes the first card that opens, of USB,
	HAT, HDMI and the jack, and moves to a better one that comes later.

*volume* = 70%
	One set by the operator takes its place, until this key changes.

*mixer* = keep
	From 1% to 100%: unmutes the card, and sets its own level whenever it is
	opened. Otherwise it starts at -20 dB after each power cut. 100% is 0 dB.

*latency* = auto
	The length of the queue. *auto* starts with the shortest that the card
	grants, and lengthens it when underruns repeat.

*sleep_after* = off
	Closes the stream after this much silence. An amplifier may then pop, and
	a TV may swallow the first note.

## [sounds]

Sound files. Each plays to its end, unless another sound begins.

*start* = none
	As a game begins. The first note comes 0.8 s later.

*mistake* = none

*win* = none

*loss* = none

*best* = none
	For a new best score, after the ending.

*coin* = none
	In place of a chime. Neither is heard while a series is being shown.

*attract* = none
	As the light show begins, and then each minute.

## [buzzer]

It sounds beside a card if there is one. With it, having no card is no fault.

*pin* = none
	Any header pin. It is inactive in silence, and at a volume of 0.

*type* = passive
	Or *active*, for one that has a pitch of its own.

*octave* = 0
	Up to 3, to lift the notes to where a piezo is loud. None goes above 5 kHz.

## [hours]

Outside them the cabinet sleeps. They need a clock that has been set.

*open* = always
	By the 24-hour clock, as in *09:00-18:00*, or up to four such spans with
	commas between them, or *closed*. One such as *17:00-02:00* runs on into
	the next day.

*monday* = usual
	That day's own hours, or *closed*, or *always*. With *usual*, those of
	*open*.

*tuesday* = usual

*wednesday* = usual

*thursday* = usual

*friday* = usual

*saturday* = usual

*sunday* = usual

*timezone* = system
	Such as *Europe/London* or *America/New_York*. It also decides when a day of
	the daily history begins.

## [mqtt]

*simon-mqtt*(8) reads this section when it starts.

The three TLS files are in PEM format. A relative path starts from the folder of
_simon.ini_. The service cannot see _/home_, _/root_ or _/tmp_. In _/etc_, give the
private key the group *simon* and mode 640, so that the service can read it.

*broker* = off
	_HOST_ or _HOST_*:*_PORT_. The connection uses TLS if *mqtts://* comes first,
	if the port is 8883, or if *ca_file* or *cert_file* is set. The default port
	is 1883, or 8883 with TLS.

*user* = none

*password* = none
	Put it in quotes if it holds *;* or *#*. *--check* does not print it.

*ca_file* = none
	The certificate of the authority that signed the broker's certificate. With
	*none*, the system's authorities are trusted.

*cert_file* = none
	The cabinet's client certificate, for a broker that requires one.

*key_file* = none
	The private key of *cert_file*, with no passphrase. Set both or neither.

*name* = auto
	The middle of each topic. With *auto*, the host's name.

*commands* = no
	Obey the command topic.

*discovery* = no
	Announce the cabinet to Home Assistant.

## [web]

For *simon-web*(8), which reads it when it starts. It also takes a key for each
event but *change*, such as *on_won* or *on_reset*, whose value is a URL to fetch.

*listen* = off
	An address and a port. *0.0.0.0:8080* is every network.

*secret* = none
	With none, the console only watches. It is written as *password* is.

*links* = no
	Also take commands as links that hold the secret.

## [classic]

*steps* = 20
	The round that wins, up to 99. With a fixed *sequence*, its length by
	default.

*first_round* = 1
	The round that a game starts in. Without *lengths*, it has that many steps.

*strict* = no
	Whether strict mode is on at first.

*lives* = unlimited
	The number of mistakes that ends the game.

*timeout* = off
	The time allowed for each press.

*speed_up_at* = 5, 9, 13
	The rounds at which the tempo steps up, or *none*.

*note_length* = 600ms, 480ms, 380ms, 280ms
	One more than *speed_up_at* has. With *none*, the first is used.

*gap* = 100ms
	Between notes. With notes, under 334 ms in all can flash a lamp more than
	three times a second.

*sequence* = random
	Or pad numbers, at least *steps* of them.

*lengths* = growing
	The length of each round, such as *3, 5, 7*. It takes the place of *steps*.

*answer* = forward
	With *reverse*, the series is answered last to first.

*reveal* = yes
	With *no*, no pad lights after a mistake or a loss.

*restart* = yes
	With *no*, Start is ignored during a game.

*early_answer* = no
	With *yes*, the right first pad counts during the last note of the series,
	and ends it. A wrong one is ignored.

*show_key* = no
	As in practice.

## [practice]

*steps* = 5
	As in classic.

*note_length* = 350ms
	The same in every round.

*gap* = 150ms
	After each note.

*timeout* = off
	As in classic.

*sequence* = random
	As in classic.

*show_key* = no
	Adds the whole sequence to the status and the panel.

## [grid]

*first_level* = 3
	How many pads are drawn at first.

*last_level* = 7
	At most *pads*.

*wins_per_level* = 3
	They need not come in a row.

*blink* = 200ms
	A drawn pad takes five of these: rest, white, rest, white, rest.

*lives* = unlimited
	The number of failures that ends the game.

## [extend]

*steps* = 31
	The length that wins, up to 99.

*timeout* = 5s
	The time allowed for each press, or *off*.

## [elimination]

*steps* = 31
	The length at which all who are left share the win.

*timeout* = 5s
	As in extend.

# SEE ALSO

*simond*(8), *simonctl*(1), and the examples in _/usr/share/simon-cabinet/examples_
