simon-decode(1)

# NAME

simon-decode - decode a sound file for a Simon cabinet

# SYNOPSIS

*simon-decode* _FILE_ [_RATE_]

# DESCRIPTION

*simond*(8) runs this for each of its sound files. It writes a WAV, FLAC, Ogg or
MP3 file of up to 30 s as raw 16-bit mono samples at _RATE_. With no _RATE_ it
only checks the file.

# EXIT STATUS

0 on success, 64 for bad usage, and 65 for a file that cannot be used.

# SEE ALSO

*simon.ini*(5)
