simon-desk(8)

# NAME

simon-desk - keep a Simon cabinet's reports on its boot partition

# SYNOPSIS

*simon-desk* [*--boot* _DIR_] [*--config* _FILE_] [*--socket* _PATH_] [*--notes* _DIR_] [*--status-only*]

# DESCRIPTION

Restores _simon-restore.json_ if it is there, brings _simon-status.txt_,
_simon-days.csv_, _simon-periods.csv_ and _simon-backup.json_ up to date, and exits. It touches only
the files that have changed. _simon-desk.timer_ runs it 30 s after boot, and then
hourly. The card image enables that timer, and the package does not.

If only the time of day has changed, the status file is written only once after each boot.

A restore happens once, however slow it is and whenever the power is cut.
_simon-restore-id.txt_ identifies it until the backup has been renamed to
_simon-restored.json_. Of several files with such a name, as Windows makes them,
the first is restored and the others become _simon-not-restored.json_.

_simon-backup.json_ is replaced only by records that descend from it. If it is
damaged, or has anything that the cabinet lacks, it becomes
_simon-backup-old.json_, with a number if need be.

A power cut leaves each file either old or new. At worst some space is lost,
which *fsck.vfat* gives back as _FSCK0000.REC_; such files can be deleted. A cut
while the folder grows needs *fsck.vfat*, so the card image reserves room for 300
names. No program can help an SD card that garbles other sectors.

# OPTIONS

*--boot* _DIR_
	By default _/boot/firmware_. If it is mounted read-only, it is remounted
	while a file is written.

*--config* _FILE_, *--socket* _PATH_
	As for *simond*(8).

*--notes* _DIR_
	Where the card image's programs leave their results; by default _/run/simon-notes_.

*--status-only*
	Writes only the status file. The card image runs this when its network or
	its clock changes.

# EXIT STATUS

0 on success, whatever the status file says. 64 for bad usage, 73 if there is no
such folder, and 74 if a file could not be written.

# SEE ALSO

*simond*(8), *simonctl*(1), _/usr/share/doc/simon-cabinet/card.md_
