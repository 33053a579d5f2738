/* A sign is two characters that replace the digits for one second. */
#pragma once

#include "core/frame.h"

struct sign {
	char text[2];
	usec_t until;
};

static inline void sign_show(struct sign *sign, const char *two_characters, usec_t now)
{
	*sign = (struct sign){ { two_characters[0], two_characters[1] }, now + SECONDS(1) };
}

/* Draws the sign if it has not expired, and returns whether it did. */
static inline bool sign_draw(const struct sign *sign, struct frame *frame)
{
	if (!frame_before(frame, sign->until))
		return false;
	frame_text(frame, sign->text);
	return true;
}
