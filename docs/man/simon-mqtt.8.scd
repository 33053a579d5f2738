simon-mqtt(8)

# NAME

simon-mqtt - connect a Simon cabinet to an MQTT broker

# SYNOPSIS

*simon-mqtt* [*--config* _FILE_] [*--socket* _PATH_]

# DESCRIPTION

*simon-mqtt* publishes the events and the status of *simond*(8) under
*simon/*_NAME_, and can pass commands to the daemon. The topics are listed in
_/usr/share/doc/simon-cabinet/remote.md_. If *[mqtt]* in *simon.ini*(5) names no
broker, it exits.

It uses MQTT 5, or MQTT 3.1.1 if the broker refuses version 5. Its client ID is
*simon-*_NAME_*-* and eight random hex digits. When it cannot connect, it logs the
cause once and tries again every 2 s.

It reads the config again whenever *simond* does, and at *SIGHUP*. If it has
exited, _simon-mqtt.path_ then starts it again.

# EXIT STATUS

0 after a stop, or with no broker. 64 for bad usage. 78 if there is no config file,
*[mqtt]* has an error, or a TLS file cannot be read; also for an error elsewhere, if
no broker is named.

# SEE ALSO

*simond*(8), *simon-web*(8)
