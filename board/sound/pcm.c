#include "board/sound/pcm.h"

#define DEFAULT_RATE 48000
#define DEFAULT_CHANNELS 2

static int choose_format(struct pcm *pcm, snd_pcm_hw_params_t *params)
{
	static const snd_pcm_format_t formats[] = {
		SND_PCM_FORMAT_S16_LE,	SND_PCM_FORMAT_S32_LE,	 SND_PCM_FORMAT_S24_LE,
		SND_PCM_FORMAT_S24_3LE, SND_PCM_FORMAT_FLOAT_LE, SND_PCM_FORMAT_S16_BE,
		SND_PCM_FORMAT_S24_3BE, SND_PCM_FORMAT_S32_BE,	 SND_PCM_FORMAT_U8,
	};

	for (int i = 0; i < LENGTH(formats); i++) {
		pcm->format = formats[i];
		if (snd_pcm_hw_params_test_format(pcm->handle, params, pcm->format) == 0)
			return snd_pcm_hw_params_set_format(pcm->handle, params, pcm->format);
	}
	return -EINVAL;
}

static int set_hardware(struct pcm *pcm, usec_t latency)
{
	snd_pcm_t *handle = pcm->handle;
	snd_pcm_hw_params_t *params;
	int error;

	snd_pcm_hw_params_alloca(&params);
	pcm->rate = DEFAULT_RATE;
	pcm->channels = DEFAULT_CHANNELS;
	error = snd_pcm_hw_params_any(handle, params);
	/* The synthesiser works at any rate, and a resampler would only add delay. */
	if (error >= 0)
		error = snd_pcm_hw_params_set_rate_resample(handle, params, 0);
	if (error >= 0)
		error = snd_pcm_hw_params_set_access(handle, params, SND_PCM_ACCESS_RW_INTERLEAVED);
	if (error >= 0)
		error = choose_format(pcm, params);
	if (error >= 0)
		error = snd_pcm_hw_params_set_channels_near(handle, params, &pcm->channels);
	if (error >= 0)
		error = snd_pcm_hw_params_set_rate_near(handle, params, &pcm->rate, NULL);
	pcm->period = (snd_pcm_uframes_t)(latency * pcm->rate / SECONDS(2));
	if (error >= 0)
		error = snd_pcm_hw_params_set_period_size_near(handle, params, &pcm->period, NULL);
	pcm->buffer = MAX(2 * pcm->period, (snd_pcm_uframes_t)(latency * pcm->rate / SECONDS(1)));
	if (error >= 0)
		error = snd_pcm_hw_params_set_buffer_size_near(handle, params, &pcm->buffer);
	return error < 0 ? error : snd_pcm_hw_params(handle, params);
}

static int set_software(struct pcm *pcm)
{
	snd_pcm_sw_params_t *params;
	int error;

	snd_pcm_sw_params_alloca(&params);
	error = snd_pcm_sw_params_current(pcm->handle, params);
	if (error >= 0)
		error = snd_pcm_sw_params_set_start_threshold(pcm->handle, params, pcm->period);
	if (error >= 0)
		error = snd_pcm_sw_params_set_avail_min(pcm->handle, params, pcm->period);
	return error < 0 ? error : snd_pcm_sw_params(pcm->handle, params);
}

int pcm_open(struct pcm *pcm, const char *name, usec_t latency)
{
	int error;

	*pcm = (struct pcm){ 0 };
	error = snd_pcm_open(&pcm->handle, name, SND_PCM_STREAM_PLAYBACK, SND_PCM_NONBLOCK);
	if (error < 0) {
		pcm->handle = NULL;
		return error;
	}
	error = set_hardware(pcm, latency);
	if (error >= 0)
		error = set_software(pcm);
	if (error >= 0) {
		pcm->bytes = malloc((size_t)snd_pcm_frames_to_bytes(pcm->handle, PCM_CHUNK));
		error = pcm->bytes ? 0 : -ENOMEM;
	}
	if (error < 0)
		pcm_close(pcm);
	return error;
}

void pcm_close(struct pcm *pcm)
{
	if (pcm->handle)
		snd_pcm_close(pcm->handle);
	free(pcm->bytes);
	*pcm = (struct pcm){ 0 };
}

static void encode(struct pcm *pcm, const float *samples, int count)
{
	int size = snd_pcm_format_physical_width(pcm->format) / 8;
	uint32_t half = BIT(snd_pcm_format_width(pcm->format) - 1);
	uint32_t zero = snd_pcm_format_unsigned(pcm->format) > 0 ? half : 0;
	bool big_endian = snd_pcm_format_big_endian(pcm->format) > 0;
	uint8_t *out = pcm->bytes;

	for (int i = 0; i < count; i++) {
		uint32_t word = (uint32_t)(int32_t)(samples[i] * (float)half) + zero;

		if (pcm->format == SND_PCM_FORMAT_FLOAT_LE)
			memcpy(&word, &samples[i], sizeof(word));
		for (unsigned channel = 0; channel < pcm->channels; channel++) {
			for (int byte = 0; byte < size; byte++)
				*out++ = (uint8_t)(word >>
						   8 * (big_endian ? size - 1 - byte : byte));
		}
	}
}

int pcm_write(struct pcm *pcm, const float *samples, int count)
{
	if (samples)
		encode(pcm, samples, count);
	else
		snd_pcm_format_set_silence(pcm->format, pcm->bytes,
					   (unsigned)count * pcm->channels);
	return (int)snd_pcm_writei(pcm->handle, pcm->bytes, (snd_pcm_uframes_t)count);
}

usec_t pcm_duration(const struct pcm *pcm, snd_pcm_uframes_t frames)
{
	return SECONDS((usec_t)frames) / pcm->rate;
}
