/* The sound card. One stream runs even through silence, since an amplifier pops when it starts. */
#include "board/driver.h"
#include "board/runtime/worker.h"
#include "board/sound/cards.h"
#include "board/sound/mixer.h"
#include "board/sound/pcm.h"
#include "board/sound/sampler.h"
#include "board/sound/synth.h"
#include "board/sound/voice.h"

#define MIN_LATENCY MS(4)
#define MAX_LATENCY MS(100)
/* One underrun may be chance. A second within this time means that the queue is too short. */
#define UNDERRUN_WINDOW SECONDS(60)
/* A card that accepts no samples for this long has failed. */
#define STALL_TIMEOUT SECONDS(2)
#define SCAN_INTERVAL SECONDS(2)
/* The kernel's ENOTSUPP, which libc does not define. An HDMI card with no screen returns it. */
#define NO_SCREEN (-524)

struct card_settings {
	struct sound_settings sound; /* must be first: device->settings is also read as this type */
	struct handover *handover;
};

struct card_output {
	struct pcm pcm;
	struct synth synth;
	struct sampler sampler;
	struct handover *handover;
	char name[sizeof(((struct sound_settings *)0)->device)];
	usec_t latency;
	usec_t last_write, last_note;
	usec_t underrun_until;
	usec_t written_until; /* for a PCM with no clock: when the written samples end */
	usec_t scan_at, mixer_at;
	int64_t mtime;
	bool scan_needed;
};

/* Replaces alsa-lib's error handler, which would print to stderr at every retry. */
static void ignore_alsa_error(const char *file, int line, const char *function, int error,
			      const char *format, ...)
{
}

static const char *error_text(int error)
{
	return error == NO_SCREEN ? "no screen is attached, or it is off or has no sound"
				  : snd_strerror(error);
}

/* Returns whether a card that gave this error may open later, with no change in /dev/snd. */
static bool worth_retrying(int error)
{
	return error == -EBUSY || error == NO_SCREEN;
}

static bool can_open(const char *name)
{
	struct pcm trial;
	int error = pcm_open(&trial, name, MAX_LATENCY);

	pcm_close(&trial);
	return error == 0;
}

static int report_open_error(struct device *device, const char *name, int error)
{
	struct card cards[MAX_CARDS];
	char others[MAX_CARDS * (sizeof(cards[0].name) + 4)] = "", *end = others;

	for (int i = 0, count = cards_list(cards); i < count; i++) {
		if (can_open(cards[i].name))
			end += sprintf(end, "%s%s", end == others ? "" : " or ", cards[i].name);
	}
	if (others[0])
		return device_fail(device, "cannot open %s: %s; set [audio] device = %s", name,
				   error_text(error), others);
	return device_fail(
		device,
		"cannot open %s: %s; connect or free a sound card, or set [audio] device = none",
		name, error_text(error));
}

/* Opens the best card that will open. If none does, returns the error of the best card. */
static int open_best(struct card_output *out)
{
	struct card cards[MAX_CARDS];
	int first_error = -ENODEV, best = -1;

	for (int i = 0, count = cards_list(cards); i < count; i++) {
		int error = pcm_open(&out->pcm, cards[i].name, out->latency);

		if (error == 0 || best < 0) {
			best = i;
			first_error = error;
		}
		if (error == 0)
			break;
		out->scan_needed |= worth_retrying(error);
	}
	strcpy(out->name, best < 0 ? "a sound card" : cards[best].name);
	return first_error;
}

static void stop_stream(struct device *device)
{
	struct card_output *out = device->state;

	thread_set_priority(0);
	pcm_close(&out->pcm);
	device->fd_count = 0;
}

static int start_stream(struct device *device, usec_t now)
{
	const struct sound_settings *settings = device->settings;
	struct card_output *out = device->state;
	struct pcm *pcm = &out->pcm;
	int error;

	stop_stream(device);
	out->mtime = cards_mtime();
	strcpy(out->name, settings->device);
	error = out->name[0] ? pcm_open(pcm, out->name, out->latency) : open_best(out);
	if (error < 0)
		return report_open_error(device, out->name, error);
	synth_init(&out->synth, (int)pcm->rate, settings->voice);
	out->sampler = (struct sampler){ 0 };
	atomic_store(&out->handover->rate, (int)pcm->rate);
	if (settings->mixer)
		mixer_set(pcm->handle, settings->mixer);
	/* Set the mixer again later: udev may still be running alsactl on a new card. */
	out->mixer_at = settings->mixer ? now + SCAN_INTERVAL : NEVER;
	out->last_write = NEVER;
	out->last_note = now;
	device->health.latency = pcm_duration(pcm, pcm->buffer);
	device_describe(device, "%s, %u Hz, %s, %u channels", out->name, pcm->rate,
			snd_pcm_format_name(pcm->format), pcm->channels);
	thread_set_priority(settings->priority);
	return 0;
}

static int sound_open(struct device *device)
{
	const struct sound_settings *settings = device->settings;
	struct card_output *out = device->state;

	snd_lib_error_set_handler(ignore_alsa_error);
	device->health.optional = settings->optional;
	out->handover = ((const struct card_settings *)device->settings)->handover;
	out->latency = settings->latency ? settings->latency : MIN_LATENCY;
	return start_stream(device, device->opened_at);
}

/* Renders the voice from its sound file, or else by synthesis. Returns false for silence. */
static bool render(struct card_output *out, const struct voice *voice, float *samples, int count)
{
	static const struct sound silence;
	const struct clips *clips;
	bool audible;

	if (!out->sampler.clip.samples && out->sampler.sound.cue == CUE_NONE)
		handover_take(out->handover);
	clips = out->handover->taken;
	if (clips && clips->rate != (int)out->pcm.rate)
		clips = NULL;
	audible = synth_render(&out->synth,
			       sampler_follow(&out->sampler, clips, &voice->sound) ? &voice->sound
										   : &silence,
			       voice->volume, samples, count);
	return sampler_render(&out->sampler, clips, voice->volume, samples, count) || audible;
}

/* Fills the queue with a whole number of periods. Returns a negative errno on failure. */
static int fill_queue(struct device *device, usec_t now)
{
	const struct voice *voice = device->value;
	struct card_output *out = device->state;
	struct pcm *pcm = &out->pcm;
	snd_pcm_sframes_t room = snd_pcm_avail_update(pcm->handle);
	snd_pcm_uframes_t frames;

	if (room < 0)
		return (int)room;
	frames = MIN((snd_pcm_uframes_t)room, pcm->buffer) / pcm->period * pcm->period;
	for (int left = (int)frames; left > 0; left -= PCM_CHUNK) {
		float samples[PCM_CHUNK];
		int count = MIN(left, PCM_CHUNK);
		bool audible = render(out, voice, samples, count);
		int error = pcm_write(pcm, audible ? samples : NULL, count);

		if (error < 0 && error != -EAGAIN)
			return error;
	}
	if (frames || out->last_write == NEVER)
		out->last_write = now;
	/* The null and file PCMs are always empty, so only the clock can pace them. */
	if ((snd_pcm_uframes_t)room >= pcm->buffer && snd_pcm_avail_update(pcm->handle) >= room)
		out->written_until =
			MAX(out->written_until, now - MAX_LATENCY) + pcm_duration(pcm, frames);
	else
		out->written_until = 0;
	return now - out->last_write > STALL_TIMEOUT ? -ETIMEDOUT : 0;
}

static int recover_from_underrun(struct device *device, usec_t now)
{
	const struct sound_settings *settings = device->settings;
	struct card_output *out = device->state;
	bool again = now < out->underrun_until;

	device->health.underruns++;
	out->underrun_until = now + UNDERRUN_WINDOW;
	if (again && !settings->latency && device->health.latency < MAX_LATENCY) {
		out->latency = MIN(MAX(out->latency, device->health.latency) * 3 / 2, MAX_LATENCY);
		out->underrun_until = 0;
		return start_stream(device, now);
	}
	/* The underrun silenced the speaker, so ramp up from 0 with the current note. */
	out->synth.level = 0;
	return snd_pcm_prepare(out->pcm.handle) < 0 ? start_stream(device, now) : 0;
}

/*
 * Returns whether a better card than the current one now opens; a USB card can appear after the
 * jack was chosen. Cards are tried one SCAN_INTERVAL after /dev/snd changes, which gives udev time
 * to set their permissions.
 */
static bool better_card_available(struct card_output *out, usec_t now)
{
	struct card cards[MAX_CARDS];
	int64_t mtime;
	bool scan = out->scan_needed;

	if (now < out->scan_at)
		return false;
	out->scan_at = now + SCAN_INTERVAL;
	mtime = cards_mtime();
	out->scan_needed = mtime != out->mtime;
	out->mtime = mtime;
	for (int i = 0, count = scan ? cards_list(cards) : 0; i < count; i++) {
		struct pcm trial;
		int error;

		if (strcmp(cards[i].name, out->name) == 0)
			break;
		error = pcm_open(&trial, cards[i].name, MAX_LATENCY);
		pcm_close(&trial);
		if (error == 0)
			return true;
		out->scan_needed |= worth_retrying(error);
	}
	return false;
}

static int serve_stream(struct device *device, usec_t now)
{
	struct card_output *out = device->state;
	unsigned short events = 0;
	int error = 0;

	/* Some ALSA plugins clear a ready descriptor only during this call. */
	if (device->fd_count)
		snd_pcm_poll_descriptors_revents(out->pcm.handle, device->fds,
						 (unsigned)device->fd_count, &events);
	/* An unplugged card goes on reporting a full queue. */
	if (events && snd_pcm_state(out->pcm.handle) == SND_PCM_STATE_DISCONNECTED)
		error = -ENODEV;
	else if (now >= out->written_until)
		error = fill_queue(device, now);
	if (error == -EPIPE || error == -ESTRPIPE) {
		device->fd_count = 0;
		device->due = now;
		return recover_from_underrun(device, now);
	}
	if (error < 0)
		return device_fail(device, "lost %s: %s; check the sound card and its cable",
				   out->name, error_text(error));

	if (out->written_until) {
		device->fd_count = 0;
		device->due = out->written_until;
	} else if (events && out->last_write != now) {
		/* The descriptor is ready but the queue is full. Polling now would spin. */
		device->fd_count = 0;
		device->due = now + MS(1);
	} else {
		int count = snd_pcm_poll_descriptors(out->pcm.handle, device->fds, DEVICE_FDS);

		device->fd_count = MAX(count, 0);
		device->due = now + STALL_TIMEOUT;
	}
	return 0;
}

/*
 * Keeps the stream closed after [audio] sleep_after. A closed stream cannot report a lost card, so
 * open it briefly whenever a card is added or removed.
 */
static int keep_stream_closed(struct device *device, usec_t now)
{
	struct card_output *out = device->state;
	usec_t last_note = out->last_note;

	if (cards_mtime() != out->mtime && start_stream(device, now) < 0)
		return -1;
	out->last_note = last_note;
	stop_stream(device);
	handover_take(out->handover);
	device->due = now + DEVICE_CHECK;
	return 0;
}

static int sound_serve(struct device *device, usec_t now)
{
	const struct sound_settings *settings = device->settings;
	const struct voice *voice = device->value;
	struct card_output *out = device->state;

	if (voice->sound.pitch || voice->sound.cue == CUE_PREVIEW || out->sampler.clip.samples ||
	    sampler_clip(out->handover->taken, &voice->sound)) {
		out->last_note = now;
		if (!out->pcm.handle && start_stream(device, now) < 0)
			return -1;
	} else if (now >= after(out->last_note, settings->sleep_after)) {
		return keep_stream_closed(device, now);
	} else if (now >= out->mixer_at) {
		mixer_set(out->pcm.handle, settings->mixer);
		out->mixer_at = NEVER;
	} else if (!settings->device[0] && now - out->last_note > SCAN_INTERVAL &&
		   better_card_available(out, now)) {
		out->latency = settings->latency ? settings->latency : MIN_LATENCY;
		if (start_stream(device, now) < 0)
			return -1;
	}
	return serve_stream(device, now);
}

static bool plan(const struct board_settings *board, struct plan *plan)
{
	struct card_settings *settings = plan->settings;

	memcpy(&settings->sound, &board->sound, sizeof(board->sound));
	settings->sound.optional |= board->buzzer.pin.wired && !board->sound.device[0];
	settings->handover = plan->handover;
	return strcmp(board->sound.device, SOUND_NONE) != 0;
}

const struct driver alsa_driver = {
	.device = {
		.name = "sound",
		.settings_size = sizeof(struct card_settings),
		.value_size = sizeof(struct voice),
		.state_size = sizeof(struct card_output),
		.open = sound_open,
		.serve = sound_serve,
		.close = stop_stream,
		.if_hung = "the sound card has stopped answering; unplug it, and plug it in again",
	},
	.kind = DRIVER_SOUND,
	.plan = plan,
	.render = voice_render,
};
