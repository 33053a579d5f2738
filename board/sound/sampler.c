#include "board/sound/sampler.h"
#include "board/sound/synth.h"

#define FULL_SCALE 32768.0F
#define MAX_SAMPLE ((FULL_SCALE - 1) / FULL_SCALE)

const struct clip *sampler_clip(const struct clips *clips, const struct sound *sound)
{
	int index = sound->cue == CUE_PAD ? sound->pad : CLIP_OF((int)sound->cue);

	return clips && clips->clip[index].samples ? &clips->clip[index] : NULL;
}

bool sampler_follow(struct sampler *sampler, const struct clips *clips, const struct sound *wanted)
{
	const struct sound *last = &sampler->sound;
	bool has_file = sampler_clip(clips, wanted);

	/* Pitch is ignored, so all the notes of a built-in tune are one sound. */
	if (wanted->cue == last->cue && wanted->pad == last->pad && wanted->serial == last->serial)
		return !sampler->mutes_synth;
	sampler->sound = *wanted;
	sampler->pending = true;
	/* The file for CUE_BEST comes straight after that for a win, and waits for it. */
	sampler->ending |= sampler->for_pad || wanted->cue == CUE_PAD || wanted->cue == CUE_START ||
			   (has_file && wanted->cue != CUE_BEST);
	sampler->mutes_synth = has_file || (sampler->clip.samples && !sampler->ending);
	return !sampler->mutes_synth;
}

static void start_clip(struct sampler *sampler, const struct clips *clips, float gain)
{
	const struct clip *clip = sampler_clip(clips, &sampler->sound);

	*sampler = (struct sampler){ sampler->sound, .mutes_synth = sampler->mutes_synth,
				     .level = gain };
	if (clip) {
		sampler->clip = *clip;
		sampler->for_pad = sampler->sound.cue == CUE_PAD;
	}
}

bool sampler_render(struct sampler *sampler, const struct clips *clips, int volume, float *samples,
		    int count)
{
	float gain = synth_gain(volume);
	bool audible = false;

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
