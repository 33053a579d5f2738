/* A file that the build has put into the program, with scripts/embed. */
#pragma once

/* A table of these ends with a row that has no name. */
struct embedded_file {
	const char *name, *text;
	unsigned size; /* without the zero byte that follows the text */
};
