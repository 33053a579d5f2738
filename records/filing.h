/* Writes the history. Only simon-history does, and it calls these inside one transaction. */
#pragma once

#include <stdio.h>

#include "records/history.h"

/* Makes the tables in an empty database. */
void filing_create(struct history_db *history);
/*
 * Takes back the days of every restore that the records do not have: one that has been undone, or
 * that a power cut interrupted.
 */
void filing_follow(struct history_db *history, const struct records *records);
/* Stores one of this card's own days, unless a later version of it is there. */
void filing_add(struct history_db *history, const struct day *day);
/* Stores the days of a days.jsonl, and counts its damaged lines. */
void filing_import(struct history_db *history, FILE *file);
/* Stores a day for the next restore of the records. Returns false if it brings nothing new. */
bool filing_restore(struct history_db *history, const struct records *records,
		    const struct day *day);
/* Updates the totals that reports use. Call it last. */
void filing_finish(struct history_db *history);
