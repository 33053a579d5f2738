#include "core/cabinet/jingles.h"

#define NOTE MS(80)
#define JINGLE (3 * NOTE)
#define ATTRACT_PERIOD SECONDS(60)

void jingles_ring(struct jingles *jingles, enum cue cue, usec_t now)
{
	*jingles = (struct jingles){ cue, now, jingles->serial + 1 };
}

void jingles_draw(const struct jingles *jingles, const struct modes *modes, struct frame *frame)
{
	if (frame->sound.cue != CUE_NONE)
		return;
	if (jingles->cue != CUE_NONE && frame_before(frame, jingles->since + JINGLE)) {
		frame->sound = (struct sound){ jingles->cue, .serial = jingles->serial };
		if (jingles->cue == CUE_COIN)
			frame->sound.pitch =
				frame_before(frame, jingles->since + NOTE) ? 880 : 1175;
	} else if (modes->mode == MODE_ATTRACT) {
		usec_t began = ATTRACT_PERIOD * frame_beat(frame, modes->since, ATTRACT_PERIOD);

		if (frame_before(frame, modes->since + began + JINGLE))
			frame_sound(frame, CUE_ATTRACT, 0);
	}
}
