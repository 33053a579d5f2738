simon-mqtt(8)

# NAME

simon-mqtt - join a Simon cabinet to an MQTT broker

# SYNOPSIS

*simon-mqtt* [*--config* _FILE_] [*--socket* _PATH_]

# DESCRIPTION

Publishes the events and the status of *simond*(8) under *simon/*_NAME_, and can
pass commands to it. It needs *mosquitto-clients* and a broker that speaks MQTT 5,
and is normally started by _simon-mqtt.service_. The topics are listed in
_/usr/share/doc/simon-cabinet/socket.md_.

# CONFIG

Each line of _/etc/simon-mqtt.conf_ is a comment, or one of these:

*-h* _HOST_, or any other option of *mosquitto_pub*(1)
	Given to Mosquitto's clients through a private file, so that a password is
	on no command line.

*name* = _NAME_
	The host's name by default.

*commands* = yes
	Obey the command topic. Off by default.

# EXIT STATUS

64 for bad usage, 69 if Mosquitto's clients are missing, and 78 for a bad config.

# SEE ALSO

*simond*(8), *simonctl*(1)
