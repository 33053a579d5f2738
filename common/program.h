/* Starts another of the cabinet's programs. They all lie in one folder, also before they are
 * installed. */
#pragma once

#include <sys/types.h>

/* With this in its environment, a program that calls signals_open() ends when its parent does. */
#define ENDS_WITH_PARENT "SIMON_ENDS_WITH_PARENT"

/* What an owner can do if one of these programs does not run. */
#define PROGRAM_FIX                                                                                \
	"switch off and on; if this comes back, copy a backup to a computer, and install the "     \
	"package or the card image again"

#define ATTACHMENT_FILENO 3

/* The child's descriptors 0 to 3. It keeps the parent's own for any that is 0. */
struct child_streams {
	int input, output, error, attachment;
};

/* Starts the program `arguments[0]`. Returns its pid, or -1 with errno set. */
pid_t program_start(char *const arguments[], char *const environment[],
		    struct child_streams streams);
