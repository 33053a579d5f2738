/* Decides, from the kind of a key's value, whether a ; or # in it begins a comment. */
#pragma once

#include "daemon/config/schema/key.h"
#include "daemon/config/syntax/ini.h"

enum ini_meaning key_mark_meaning(const struct key *key, const struct ini_mark *mark);
