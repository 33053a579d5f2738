#pragma once

#include "tools/decode/container.h"
#include "tools/decode/sound.h"

/* Decodes a whole file of any supported format, or refuses it. It may change the file's bytes. */
struct sound codecs_decode(struct bytes file);
