simon-admin(8)

# NAME

simon-admin - make the changes that a Simon cabinet's console asks for

# SYNOPSIS

*simon-admin* [*--scratch* _FILE_]

# DESCRIPTION

systemd starts this helper as root for each connection to _/run/simon-admin_,
which only the group *simon* can open. It carries out one request from
*simon-web*(8), and only with the *admin_secret* of *simon.ini*(5). It can do only this:

- List the sound cards.
- Check or replace _simon.ini_. The file must have no error, and must keep to the
  limits in _console.md_.
- Store or delete a sound without decoding it. The name has up
  to 120 bytes in any script, ends in *.wav*, *.flac*, *.ogg* or *.mp3*, and has no
  sign that Windows forbids, and no *~*. It leaves 8 MB of the disk free.
- With no _simon.ini_, accept the password of _simon-setup.txt_, save the first config, and empty that file.
- If _config.txt_ includes _simon-firmware.txt_, write there the lines that the config's
  parts need, from a closed list. Restart the Pi after those have changed.
- Store a language file that is not there yet.
- Replace or delete _simon-wifi.txt_. One that was written by hand is kept as
  _simon-wifi-previous.txt_.
- Set the clock, and the clock chip if there is one.

It holds the same lock as *simon-desk*(8) while it works, and makes a read-only
partition writable only for that time. A power cut leaves the old file or the new one.
Its protocol is private, and may change.

# OPTIONS

*--scratch* _FILE_
	Works on _FILE_ and its folder, and refuses the clock and Wi-Fi.
	*simon-web --scratch* runs it this way, with no privilege.

# SEE ALSO

*simon-web*(8), _/usr/share/doc/simon-cabinet/console.md_
