simon-wifi(8)

# NAME

simon-wifi - keep a Simon cabinet on the venue's Wi-Fi, or run its hotspot

# SYNOPSIS

*simon-wifi* [*--print* _FILE_]

# DESCRIPTION

Reads _/boot/firmware/simon-wifi.txt_, gives NetworkManager a profile for that
network, unblocks the radio, and joins. After a failure it tries again every
10 s, and it checks a working connection every 30 s. Power saving is off.

If *simon.ini*(5) has *[hotspot] password*, the radio becomes a hotspot at power-on,
when service mode begins, and when the file changes; but only after two attempts to
join have failed, or if there is no file. The hotspot has the cabinet's name and the
address 192.168.4.1. It offers no router and no name server. It goes down 15 minutes
after the last connection to the console, and the venue's network is tried again. With
*always*, it comes back if that fails.

The radio's country is that of *[hours] timezone*, unless _cmdline.txt_ has
*cfg80211.ieee80211_regdom*. With neither, only 2.4 GHz is used.

If a network on a cable has addresses in 192.168.4.0/24, the hotspot goes down within a
few seconds, and stays down until the cable is unplugged.

Only the card image runs it. It notices a changed file by itself.

# THE FILE

It has the syntax of *simon.ini*(5), and needs no section.

*name*, or *ssid*
	The network's name. A hidden network needs nothing more.

*password*, or *psk*
	8 to 63 characters, or a key of 64 hexadecimal digits. Leave it empty for
	an open network.

*key-mgmt* = wpa-psk
	As in *nm-settings-keyfile*(5).

The sections *[ipv4]*, *[ipv6]* and *[802-1x]* go to NetworkManager as they are.
Put them last. The keys *id*, *type* and *hidden* are accepted and have no effect.

# OPTIONS

*--print* _FILE_
	Prints the profile for _FILE_, with its password, and changes nothing.

# EXIT STATUS

64 for bad usage, 71 if it cannot write its result, and 78 if *--print*
finds a mistake.

# SEE ALSO

*simon-desk*(8), _/usr/share/doc/simon-cabinet/card.md_
