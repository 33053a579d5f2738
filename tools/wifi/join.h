/* Has NetworkManager join a network, or be a hotspot. The radio does only one at a time. */
#pragma once

#include "tools/shared/notes.h"
#include "tools/wifi/profile.h"

/* Each makes one attempt, which can take a minute. It returns NULL, or a note of why it failed. */
/* Until the country is known, only the 2.4 GHz band is used. */
json_t *join_network(const struct profile *profile, bool knows_country);
json_t *join_open_hotspot(const struct profile *profile);

/* `id` is that of a profile. */
bool join_is_active(const char *id);
void join_leave(const char *id);
void join_close_hotspot(void);
/* Returns false if the radio is not ready for it yet. `country` is two capital letters. */
bool join_set_country(const char *country);
/* Writes the cabinet's first IPv4 address, or "" if it has none. */
void join_find_address(char address[16]);
