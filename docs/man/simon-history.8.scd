simon-history(8)

# NAME

simon-history - write a Simon cabinet's daily history

# DESCRIPTION

*simond*(8) runs this program to check _history.db_ and add days to it. If it
fails, E6 shows and play goes on.
