#include "core/cabinet/jingles.h"

#define NOTE MS(80)
#define JINGLE (3 * NOTE)
#define ATTRACT_PERIOD SECONDS(60)
#define WAKE_NOTE MS(400)
#define BEST_NOTE MS(125)
#define TICK_DELAY MS(150)
#define TICK MS(30)
#define BEEP MS(120)
#define BEEP_STEP MS(300)
/* The beeps come in groups, which are easier to count. */
#define BEEP_GROUP 5
/* A volume of 0 for this long stops a file that is playing. */
#define HUSH MS(200)
#define LONGEST_FILE SECONDS(31)

void jingles_ring(struct jingles *jingles, enum cue cue, usec_t now)
{
	jingles->cue = cue;
	jingles->since = now;
	jingles->serial++;
}

/*
 * Plays the tune for a new best score, and flashes all pads twice. The best of the day gets the
 * first half of that. Returns whether it is playing.
 */
static bool draw_best(const struct jingles *jingles, const struct rules *rules, struct frame *frame)
{
	static const int tune[] = { 1047, 1319, 1568, 2093, 1319, 1568, 2093, 2093 };
	bool ever = jingles->best == BEST_EVER;
	usec_t since = jingles->best_since, length = LENGTH(tune) * BEST_NOTE / (ever ? 1 : 2);
	int64_t beat;

	if (jingles->best == BEST_NONE || frame_before(frame, since) ||
	    !frame_before(frame, since + length))
		return false;
	beat = frame_beat(frame, since, BEST_NOTE);
	frame_sound(frame, ever ? CUE_BEST : CUE_CHIME, tune[beat]);
	if (beat % 4 >= 2)
		frame_light_all(frame, rules->color, rules->pads);
	return true;
}

void jingles_draw_guide(const struct jingles *jingles, const struct game *game, struct frame *frame)
{
	usec_t first = jingles->best_since + (jingles->best == BEST_NONE ? MS(400) : MS(1400));
	int steps = jingles->beeps + (jingles->beeps - 1) / BEEP_GROUP;
	int64_t step;

	if (game->phase == PHASE_RESPONSE && !game->progress &&
	    !frame_before(frame, game->since + TICK_DELAY) &&
	    frame_before(frame, game->since + TICK_DELAY + TICK))
		frame_sound(frame, CUE_CHIME, 2637);
	if (!jingles->beeps || frame_before(frame, first) ||
	    !frame_before(frame, first + steps * BEEP_STEP))
		return;
	step = frame_beat(frame, first, BEEP_STEP);
	if (step % (BEEP_GROUP + 1) < BEEP_GROUP &&
	    frame_before(frame, first + step * BEEP_STEP + BEEP))
		frame_sound(frame, CUE_CHIME, 988);
}

void jingles_draw_preview(const struct jingles *jingles, int volume, struct frame *frame)
{
	usec_t start = jingles->preview_at + HUSH;

	if (!jingles->preview_at || !frame_before(frame, start + LONGEST_FILE))
		return;
	frame->volume = frame_before(frame, start) ? 0 : volume;
	if (frame_before(frame, start + JINGLE))
		frame->sound = (struct sound){ frame->time < start ? CUE_NONE : CUE_PREVIEW };
}

void jingles_draw(const struct jingles *jingles, const struct modes *modes,
		  const struct rules *rules, struct frame *frame)
{
	if (draw_best(jingles, rules, frame) || frame->sound.cue != CUE_NONE)
		return;
	if (jingles->cue == CUE_CHIME && frame_before(frame, jingles->since + 2 * WAKE_NOTE)) {
		frame_sound(frame, CUE_CHIME,
			    frame_beat(frame, jingles->since, WAKE_NOTE) ? 784 : 523);
		frame_light_all(frame, rules->color, rules->pads);
	} else if (jingles->cue != CUE_NONE && frame_before(frame, jingles->since + JINGLE)) {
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
