/*
 * Coins and credits. A game's price is reserved as it starts and charged as it ends, so the stored
 * credits still hold it if the power is cut.
 */
#pragma once

#include "core/records.h"

struct credits {
	int reserved; /* for the game in progress */
};

/* Returns the credits that could buy another game, in coin pulses. */
int64_t credits_held(const struct credits *credits, const struct records *records);
/* Counts a coin. One that is not `real` came through the socket. */
void credits_coin(struct records *records, int price, bool real);
void credits_set(const struct credits *credits, struct records *records, int held);
void credits_reserve(struct credits *credits, int price);
void credits_refund(struct credits *credits);
void credits_charge(struct credits *credits, struct records *records);
