/* A cabinet's core with the real storage code, on a made-up clock, in a folder in memory. */
#pragma once

#include "core/cabinet.h"
#include "daemon/storage/saver.h"
#include "records/reader.h"

struct card {
	struct cabinet cabinet;
	char folder[32];
	struct device saver;
	struct mailbox reports;
	struct saver_report report;
	struct restore *restore;
};

void card_create(struct card *card);
void card_destroy(struct card *card);
/* Starts the storage. The caller then starts the cabinet, and gives it report.loaded. */
void card_power_on(struct card *card);
/* Whatever has not been saved is lost. */
void card_cut_power(struct card *card);

/* Gives the storage the cabinet's records, and returns whether they have changed. */
bool card_post(struct card *card);
/* Runs the storage thread's device, and waits for any job of the history that it starts. */
void card_save(struct card *card, usec_t now);
/* Opens the saved history. */
void card_read(const struct card *card, struct reader *reader);
/* Returns a descriptor of a backup of what is saved. */
int card_back_up(const struct card *card);
/* Returns the id of the restore that an undo would take back, or 0. */
int64_t card_last_restore(const struct card *card);
/* Has a restore or an undo prepared. Takes over `fd`. */
void card_prepare(struct card *card, int64_t id, int fd, usec_t now);
/* Gives the cabinet the result of what is prepared. */
void card_apply(struct card *card, usec_t now);

/* Returns a number from the environment, such as SEED. */
int from_environment(const char *name, int usual);
