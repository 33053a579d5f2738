simon-web(8)

# NAME

simon-web - a web console and HTTP for a Simon cabinet

# SYNOPSIS

*simon-web* [*--scratch*] [*--config* _FILE_] [*--socket* _PATH_]

# DESCRIPTION

Serves the console, the API and the links of *simond*(8), and fetches a URL at each
event that has one, as *[web]* in *simon.ini*(5) says. If that asks for nothing, it
exits. The routes are listed in
_/usr/share/doc/simon-cabinet/remote.md_.

It reads the config again whenever *simond* does, and at *SIGHUP*. If it has
exited, _simon-web.path_ then starts it again.

If *[hotspot] password* is set, it also listens on port 80 of 192.168.4.1, for the
hotspot's phones only. It has no privilege, and asks *simon-admin*(8) for each write.
With *--scratch*, which must come first, it runs that helper itself on the _FILE_ of a
trial cabinet.

# EXIT STATUS

0 after a stop, or with nothing to do. 64 for bad usage, 73 if it can listen nowhere, and
78 for a mistake in its own settings, or a bad config that gives it nothing to do.

# SEE ALSO

*simond*(8), *simon-admin*(8), *simon-mqtt*(8)
