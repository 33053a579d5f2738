#include <ctype.h>
#include <dirent.h>
#include <errno.h>
#include <fnmatch.h>
#include <limits.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>

#include "config/missing.h"
#include "config/syntax/characters.h"
#include "config/syntax/words.h"

/* Two names are a near match if they are fewer edits apart than this. */
#define FAR 3

/* Writes `name` in lower case and plain characters, without its extensions. */
static const char *stem_of(const char *name, char stem[NAME_MAX + 1])
{
	snprintf(stem, NAME_MAX + 1, "%s", name);
	stem[strcspn(stem, ".")] = '\0';
	for (char *at = plain_text(stem); *at; at++)
		*at = (char)tolower((unsigned char)*at);
	return trim_blanks(stem);
}

/* Finds the file in the same folder whose name is most like the last part of `path`. */
static bool find_near_match(const char *path, char match[NAME_MAX + 1])
{
	char folder[PATH_MAX], first[NAME_MAX + 1], second[NAME_MAX + 1];
	const char *name = basename(path), *wanted = stem_of(name, first);
	int best = strlen(wanted) > 4 ? FAR : FAR - 1;
	DIR *files;

	*match = '\0';
	snprintf(folder, sizeof(folder), "%.*s", (int)(name - path), path);
	files = opendir(folder);
	if (!files)
		return false;
	for (const struct dirent *file; (file = readdir(files));) {
		const char *stem = stem_of(file->d_name, second);
		/* word_distance() compares only the start of a long name. */
		int distance = MAX(word_distance(wanted, stem), strcmp(wanted, stem) != 0);

		if (*stem && file->d_type != DT_DIR && distance < best) {
			best = distance;
			snprintf(match, NAME_MAX + 1, "%s", file->d_name);
		}
	}
	closedir(files);
	return *match;
}

bool explain_missing_file(const char *path, char *text, size_t size)
{
	char match[NAME_MAX + 1];

	if (access(path, F_OK) == 0 || errno != ENOENT)
		return false;
	/* The path was relative, so the folder of simon.ini now comes before the drive letter. */
	if (fnmatch("*/[A-Za-z]:/*", path, 0) == 0)
		snprintf(text, size,
			 "a drive letter cannot work on the cabinet; put the file beside "
			 "simon.ini, and write only its name");
	else if (find_near_match(path, match))
		snprintf(text, size, "there is no such file; did you mean \"%.100s\"?", match);
	else
		return false;
	return true;
}
