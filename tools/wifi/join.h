/* Has NetworkManager join a network, or be a hotspot. The radio does only one at a time. */
#pragma once

#include "tools/shared/notes.h"
#include "tools/wifi/profile.h"

/* Each makes one attempt, which can take a minute. It returns NULL, or a note of why it failed. */
json_t *join_network(const struct profile *profile);
json_t *join_open_hotspot(const struct profile *profile);

/* `id` is that of a profile. */
bool join_is_active(const char *id);
void join_leave(const char *id);
void join_close_hotspot(void);
