simon-decode(1)

# NAME

simon-decode - decode a sound file for a Simon cabinet

# SYNOPSIS

*simon-decode* _FILE_ [_RATE_]

# DESCRIPTION

*simond*(8) runs this program for each of its sound files. It reads a WAV, FLAC,
Ogg or MP3 file of up to 30 s, and writes raw 16-bit mono samples at _RATE_ Hz
to standard output. With no _RATE_ it only checks the file. If root runs it, it opens
the file and then becomes the user *nobody*.

# EXIT STATUS

0 on success, 64 for bad usage, 65 for a file that cannot be used, 71 for a
system error such as a lack of memory, and 74 if the output cannot be written.
After any failure but 65, and if this program is killed, *simond* runs it again.
The delay doubles from 1 s to 5 minutes.

# SEE ALSO

*simon.ini*(5)
