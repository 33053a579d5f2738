/* The files of the console. The build makes this table from page/. */
#pragma once

struct page_file {
	const char *path, *type, *text;
};

/* Ends with a row that has no path. */
extern const struct page_file page_files[];
