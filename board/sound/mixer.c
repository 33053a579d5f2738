#include <math.h>

#include "board/sound/mixer.h"
#include "core/base.h"

/* The playback controls to set. Others are left alone: a microphone's would cause feedback. */
static const char *const names[] = {
	"Master", "Speaker", "Headphone", "Line Out", "PCM", "Digital"
};

static void set_level(snd_mixer_elem_t *control, int percent)
{
	long min, max;

	if (snd_mixer_selem_get_playback_dB_range(control, &min, &max) == 0 && min < max) {
		/* In hundredths of a decibel. Above 0 dB, the Pi's jack distorts. */
		long level = MIN(max, 0) + lround(6000 * log10(percent / 100.0));

		snd_mixer_selem_set_playback_dB_all(control, level, 1);
	} else if (snd_mixer_selem_get_playback_volume_range(control, &min, &max) == 0) {
		snd_mixer_selem_set_playback_volume_all(control, min + (max - min) * percent / 100);
	}
}

/* Sets the first volume control to `percent`, and the controls in series with it to 100%. */
static void set_controls(snd_mixer_t *mixer, int percent)
{
	snd_mixer_selem_id_t *id;

	snd_mixer_selem_id_alloca(&id);
	for (int i = 0; i < LENGTH(names); i++) {
		snd_mixer_elem_t *control;

		snd_mixer_selem_id_set_name(id, names[i]);
		control = snd_mixer_find_selem(mixer, id);
		if (control && snd_mixer_selem_has_playback_switch(control))
			snd_mixer_selem_set_playback_switch_all(control, 1);
		if (control && snd_mixer_selem_has_playback_volume(control)) {
			set_level(control, percent);
			percent = 100;
		}
	}
}

void mixer_set(snd_pcm_t *stream, int percent)
{
	snd_pcm_info_t *info;
	snd_mixer_t *mixer;
	char card[16];

	snd_pcm_info_alloca(&info);
	if (snd_pcm_info(stream, info) < 0 || snd_pcm_info_get_card(info) < 0 ||
	    snd_mixer_open(&mixer, 0) < 0)
		return;
	snprintf(card, sizeof(card), "hw:%d", snd_pcm_info_get_card(info));
	if (snd_mixer_attach(mixer, card) == 0 &&
	    snd_mixer_selem_register(mixer, NULL, NULL) == 0 && snd_mixer_load(mixer) == 0)
		set_controls(mixer, percent);
	snd_mixer_close(mixer);
}
