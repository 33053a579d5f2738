#include "board/sound/sampler.h"
#include "board/sound/synth.h"

#define FULL_SCALE 32768.0F
#define MAX_SAMPLE ((FULL_SCALE - 1) / FULL_SCALE)

const struct clip *sampler_clip(const struct clips *clips, const struct sound *sound)
{
	int index = sound->cue == CUE_PAD ? sound->pad : CLIP_OF((int)sound->cue);

	return clips && clips->clip[index].samples ? &clips->clip[index] : NULL;
}

/* Notes a change of sound. Pitch is ignored, so all the notes of a built-in tune are one sound. */
static void set_sound(struct sampler *sampler, const struct sound *wanted)
{
	const struct sound *last = &sampler->sound;

	if (wanted->cue == last->cue && wanted->pad == last->pad && wanted->serial == last->serial)
		return;
	sampler->sound = *wanted;
	sampler->pending = true;
	/* CUE_BEST comes straight after a win, and must not cut the win's file short. */
	sampler->ending |= sampler->for_pad || (wanted->cue != CUE_NONE && wanted->cue != CUE_BEST);
}

static void start_clip(struct sampler *sampler, const struct clips *clips, float gain)
{
	const struct clip *clip = sampler_clip(clips, &sampler->sound);

	*sampler = (struct sampler){ sampler->sound, .level = gain };
	if (clip) {
		sampler->clip = *clip;
		sampler->for_pad = sampler->sound.cue == CUE_PAD;
	}
}

bool sampler_render(struct sampler *sampler, const struct clips *clips, const struct voice *voice,
		    float *samples, int count)
{
	float gain = synth_gain(voice->volume);
	bool audible = false;

	set_sound(sampler, &voice->sound);
	for (int i = 0; i < count; i++) {
		float sum;

		if (!sampler->clip.samples && sampler->pending)
			start_clip(sampler, clips, gain);
		if (!sampler->clip.samples)
			break;
		sampler->level =
			synth_ramp(sampler->level, sampler->ending ? 0 : gain, clips->rate);
		sum = samples[i] +
		      sampler->level * (float)sampler->clip.samples[sampler->position] / FULL_SCALE;
		samples[i] = MAX(MIN(sum, MAX_SAMPLE), -MAX_SAMPLE);
		audible = true;
		if (++sampler->position == sampler->clip.count || sampler->level <= 0)
			sampler->clip.samples = NULL;
	}
	return audible;
}
