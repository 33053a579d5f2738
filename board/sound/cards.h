/* Lists the sound cards that are present, by the names that [audio] device accepts. */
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

/* Fills in `cards`, best first, and returns their count. */
int cards_list(struct card cards[MAX_CARDS]);
/* Returns the modification time of /dev/snd, which changes when a card is added or removed. */
int64_t cards_mtime(void);
