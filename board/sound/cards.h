/* The sound cards that are present, best first, named as the config names them. */
#pragma once

#include "core/base.h"

#define MAX_CARDS 8

enum card_kind {
	CARD_USB,
	CARD_HAT,
	CARD_HDMI,
	CARD_JACK,
	CARD_SILENT, /* loopback and dummy cards, which reach no speaker */
};

struct card {
	enum card_kind kind;
	char name[48];
};

/* Returns how many it stored. */
int cards_list(struct card cards[MAX_CARDS]);
/* From the id and the driver that ALSA reports. */
struct card card_describe(const char *id, const char *driver);
/* A number that changes whenever a card comes or goes. */
int64_t cards_mtime(void);
