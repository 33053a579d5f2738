/* Decides, from the kind of a key's value, whether a ; or # in it begins a comment. */
#pragma once

#include "config/schema/key.h"
#include "config/syntax/ini.h"

enum ini_meaning key_mark_meaning(const struct key *key, const struct ini_mark *mark);
