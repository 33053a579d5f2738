/* Has NetworkManager join a network, or be a hotspot. The radio does only one at a time. */
#pragma once

#include "tools/wifi/profile.h"

#define JOIN_PROBLEM_SIZE 400

/* Each of these makes one attempt, which can take a minute. On failure, `problem` is "cause; fix".
 */
bool join_network(const struct profile *profile, char problem[JOIN_PROBLEM_SIZE]);
bool join_open_hotspot(const struct profile *profile, char problem[JOIN_PROBLEM_SIZE]);

/* `id` is that of a profile. */
bool join_is_active(const char *id);
void join_leave(const char *id);
void join_close_hotspot(void);
