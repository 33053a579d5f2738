/*
 * One job on the history: it checks the file, imports any days.jsonl, files the days that are over,
 * and adds the days of any backup. daemon/storage/archive.c asks for it.
 *
 * The standard input holds a JSON object:
 *
 *     card, restores  The `origin` and the `restores` of the saved records.
 *     days            The days to file.
 *     has_backup      Whether descriptor 3 is a backup, whose days belong to the next restore.
 *
 * While the job makes progress, it writes newlines to the standard output. If nobody reads them any
 * more, it stops, and takes back what it has not committed. At its end it writes a JSON object:
 *
 *     problem      "cause; fix" if the days were not filed, or "".
 *     was_damaged  Whether the history was set aside, and has begun again.
 *     stamp        The history_stamp() of the files as the job left them.
 *     restore      With a backup: its `head`, and whether it `changed` the history. Or, if its days
 *                  were not added: a `problem`, and whether a `bad_backup` is the cause.
 */
#pragma once

/* `path` is the state folder. Returns the exit status. */
int job_run(const char *path);
