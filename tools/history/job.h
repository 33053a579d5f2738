/*
 * One job on the history: it checks the file, imports any days.jsonl, files the days that are over,
 * and adds the days of any backup. daemon/storage/archive.c asks for it.
 *
 * The standard input holds a JSON object:
 *
 *     saved    The document of records.json.
 *     restore  The id of a restore, whose backup is descriptor 3; the negative id of an undo; or 0.
 *
 * While the job makes progress, it writes empty lines to the standard output. If nobody reads them
 * any more, it stops, and takes back what it has not committed. As soon as it knows a part of its
 * answer, it writes that as a JSON object on a line:
 *
 *     was_damaged  Whether the history was set aside, and has begun again.
 *     problem      "cause; fix" if the days were not filed, or "".
 *     restore      With a backup: its `head`, and whether it `changed` the history. Or, if it was
 *                  refused: a `problem`, and whether a `bad_backup` is the cause.
 *     stamp        The history_stamp() of the files as the job left them.
 */
#pragma once

/* `path` is the state folder. Returns the exit status. */
int job_run(const char *path);
