/* Has NetworkManager join the network of a profile. */
#pragma once

#include "tools/wifi/profile.h"

#define JOIN_PROBLEM_SIZE 400

/* Returns whether the radio is connected with the profile that join_network() last gave. */
bool join_is_connected(void);
/* Makes one attempt, which can take a minute. If it fails, `problem` is "cause; fix". */
bool join_network(const struct profile *profile, char problem[JOIN_PROBLEM_SIZE]);
