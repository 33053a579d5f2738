simon-mqtt(8)

# NAME

simon-mqtt - join a Simon cabinet to an MQTT broker

# SYNOPSIS

*simon-mqtt* [*--config* _FILE_] [*--socket* _PATH_]

# DESCRIPTION

Publishes the events and the status of *simond*(8) under *simon/*_NAME_, and can
pass commands to it. It speaks MQTT 5, or 3.1.1 to a broker that refuses that. It is
normally started by _simon-mqtt.service_. The topics are listed in
_/usr/share/doc/simon-cabinet/remote.md_.

It takes its settings from *[mqtt]* in *simon.ini*(5), or if that names no broker
from _/etc/simon-mqtt.conf_. With neither, it exits. *--config* takes either kind
of file.

# SIMON-MQTT.CONF

Each line is *name* = _NAME_, *commands* = yes, or an option as *mosquitto_pub*(1)
spells it. A value may be in quotes. A comment begins with *#* or *;* at the start
of a line or after a space.

These options are used: *-h*, *-p*, *-L*, *--unix*, *-A*, *-u*, *-P*, *-i*, *-I*,
*-k*, *-V*, *-M*, *--nodelay*, *--proxy*, and all those for TLS. Any other gets a
warning, and is ignored.

# EXIT STATUS

0 after a stop, and when its unit or *--config* gives it nothing to do. 64 for bad
usage, and 78 for a mistake in its own settings, or a config that is bad or missing
and so names no broker.

# SEE ALSO

*simond*(8), *simon-web*(8)
