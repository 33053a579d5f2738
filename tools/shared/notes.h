/*
 * Notes are the results that one program leaves for another to show. They last until power-off.
 *
 * A file has one JSON object for each note. Its `what` is a key of the table in notes.c, which has
 * the words. Its other fields fill the gaps in those words.
 */
#pragma once

#include <jansson.h>
#include <stdio.h>

#include "core/base.h"

#define NOTES_DIR "/run/simon-notes"

/* Returns the notes of a file as a list, which is empty if there is no such file. */
json_t *notes_read(const char *folder, const char *file);
/* Replaces a file's notes. Returns 1, or 0 if it had those already, or -1 with errno set. */
int notes_write(const char *folder, const char *file, const json_t *notes);
/* Returns a new note. `name` and `detail` may be NULL. */
json_t *note_make(const char *what, const char *name, const char *detail);
/* Returns the note's words, which the caller frees. */
char *note_words(const json_t *note);
