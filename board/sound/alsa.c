#include "board/runtime/worker.h"
#include "board/sound/cards.h"
#include "board/sound/pcm.h"
#include "board/sound/sound.h"
#include "board/sound/synth.h"

#define SHORTEST_QUEUE MS(4)
#define LONGEST_QUEUE MS(100)
/* One underrun is an accident. A second within this time means that the queue is too short. */
#define UNDERRUN_MEMORY SECONDS(60)
/* A card that takes nothing for this long has stopped. */
#define STALL SECONDS(2)
#define SURVEY SECONDS(2)

struct sound {
	struct pcm pcm;
	struct synth synth;
	char name[sizeof(((struct sound_settings *)0)->device)];
	usec_t latency;
	usec_t last_write, last_note;
	usec_t underrun_until;
	usec_t written_until; /* the end of what an unpaced PCM has swallowed */
	usec_t survey_at;
	int64_t stamp;
	bool cards_changed;
};

/* alsa-lib would print to stderr at every retry. */
static void say_nothing(const char *file, int line, const char *function, int error,
			const char *format, ...)
{
}

static bool opens(const char *name)
{
	struct pcm trial;
	int error = pcm_open(&trial, name, LONGEST_QUEUE);

	pcm_close(&trial);
	return error == 0;
}

static int explain(struct device *device, const char *name, int error)
{
	struct card cards[MAX_CARDS];
	char others[MAX_CARDS * (sizeof(cards[0].name) + 4)] = "", *end = others;

	for (int i = 0, count = cards_list(cards); i < count; i++) {
		if (opens(cards[i].name))
			end += sprintf(end, "%s%s", end == others ? "" : " or ", cards[i].name);
	}
	if (others[0])
		return device_fail(device, "cannot open %s: %s; set [audio] device = %s", name,
				   snd_strerror(error), others);
	return device_fail(
		device,
		"cannot open %s: %s; connect or free a sound card, or set [audio] device = none",
		name, snd_strerror(error));
}

static int open_best(struct sound *sound)
{
	struct card cards[MAX_CARDS];
	int first_error = -ENODEV, best = -1;

	sound->stamp = cards_stamp();
	for (int i = 0, count = cards_list(cards); i < count; i++) {
		int error = pcm_open(&sound->pcm, cards[i].name, sound->latency);

		if (error == 0 || best < 0) {
			best = i;
			first_error = error;
		}
		if (error == 0)
			break;
		/* A better card that is only busy is worth another look. */
		sound->cards_changed |= error == -EBUSY;
	}
	strcpy(sound->name, best < 0 ? "a sound card" : cards[best].name);
	return first_error;
}

static void stop_stream(struct device *device)
{
	struct sound *sound = device->state;

	thread_set_priority(0);
	pcm_close(&sound->pcm);
	device->fd_count = 0;
}

static int start_stream(struct device *device, usec_t now)
{
	const struct sound_settings *settings = device->settings;
	struct sound *sound = device->state;
	struct pcm *pcm = &sound->pcm;
	int error;

	stop_stream(device);
	strcpy(sound->name, settings->device);
	error = sound->name[0] ? pcm_open(pcm, sound->name, sound->latency) : open_best(sound);
	if (error < 0)
		return explain(device, sound->name, error);
	synth_init(&sound->synth, (int)pcm->rate);
	sound->last_write = NEVER;
	sound->last_note = now;
	device->health.latency = pcm_duration(pcm, pcm->buffer);
	device_describe(device, "%s, %u Hz, %s, %u channels", sound->name, pcm->rate,
			snd_pcm_format_name(pcm->format), pcm->channels);
	thread_set_priority(settings->priority);
	return 0;
}

static int sound_open(struct device *device)
{
	const struct sound_settings *settings = device->settings;
	struct sound *sound = device->state;

	snd_lib_error_set_handler(say_nothing);
	sound->latency = settings->latency ? settings->latency : SHORTEST_QUEUE;
	return start_stream(device, device->opened_at);
}

/* Tops the queue up, a whole number of periods at a time. Returns a negative errno on failure. */
static int fill(struct device *device, usec_t now)
{
	const struct voice *voice = device->value;
	struct sound *sound = device->state;
	struct pcm *pcm = &sound->pcm;
	snd_pcm_sframes_t room = snd_pcm_avail_update(pcm->handle);
	snd_pcm_uframes_t frames;

	if (room < 0)
		return (int)room;
	frames = MIN((snd_pcm_uframes_t)room, pcm->buffer) / pcm->period * pcm->period;
	for (int left = (int)frames; left > 0; left -= PCM_CHUNK) {
		float samples[PCM_CHUNK];
		int count = MIN(left, PCM_CHUNK);
		bool heard =
			synth_render(&sound->synth, &voice->tone, voice->volume, samples, count);
		int error = pcm_write(pcm, heard ? samples : NULL, count);

		if (error < 0 && error != -EAGAIN)
			return error;
	}
	if (frames || sound->last_write == NEVER)
		sound->last_write = now;
	/* The null and file PCMs are always empty, so only the clock can pace them. */
	if ((snd_pcm_uframes_t)room >= pcm->buffer && snd_pcm_avail_update(pcm->handle) >= room)
		sound->written_until =
			MAX(sound->written_until, now - LONGEST_QUEUE) + pcm_duration(pcm, frames);
	else
		sound->written_until = 0;
	return now - sound->last_write > STALL ? -ETIMEDOUT : 0;
}

static int recover(struct device *device, usec_t now)
{
	const struct sound_settings *settings = device->settings;
	struct sound *sound = device->state;
	bool again = now < sound->underrun_until;

	device->health.underruns++;
	sound->underrun_until = now + UNDERRUN_MEMORY;
	if (again && !settings->latency && device->health.latency < LONGEST_QUEUE) {
		sound->latency =
			MIN(MAX(sound->latency, device->health.latency) * 3 / 2, LONGEST_QUEUE);
		sound->underrun_until = 0;
		return start_stream(device, now);
	}
	/* The speaker has fallen silent: ramp in again, and with the note that is wanted now. */
	sound->synth.level = 0;
	return snd_pcm_prepare(sound->pcm.handle) < 0 ? start_stream(device, now) : 0;
}

/*
 * A USB card can appear after the jack was chosen. A change is acted on one survey after it is
 * seen, which gives udev time to set the card's permissions.
 */
static bool better_card_came(struct sound *sound, usec_t now)
{
	struct card cards[MAX_CARDS];
	int64_t stamp;
	bool look = sound->cards_changed;

	if (now < sound->survey_at)
		return false;
	sound->survey_at = now + SURVEY;
	stamp = cards_stamp();
	sound->cards_changed = stamp != sound->stamp;
	sound->stamp = stamp;
	for (int i = 0, count = look ? cards_list(cards) : 0; i < count; i++) {
		struct pcm trial;
		int error;

		if (strcmp(cards[i].name, sound->name) == 0)
			break;
		error = pcm_open(&trial, cards[i].name, LONGEST_QUEUE);
		pcm_close(&trial);
		if (error == 0)
			return true;
		sound->cards_changed |= error == -EBUSY;
	}
	return false;
}

static int stream(struct device *device, usec_t now)
{
	struct sound *sound = device->state;
	unsigned short events = 0;
	int error = 0;

	/* Some plugins clear their descriptors only when asked about them. */
	if (device->fd_count)
		snd_pcm_poll_descriptors_revents(sound->pcm.handle, device->fds,
						 (unsigned)device->fd_count, &events);
	/* An unplugged card goes on reporting a full queue. */
	if (events && snd_pcm_state(sound->pcm.handle) == SND_PCM_STATE_DISCONNECTED)
		error = -ENODEV;
	else if (now >= sound->written_until)
		error = fill(device, now);
	if (error == -EPIPE || error == -ESTRPIPE) {
		device->fd_count = 0;
		device->due = now;
		return recover(device, now);
	}
	if (error < 0)
		return device_fail(device, "lost %s: %s; check the sound card and its cable",
				   sound->name, snd_strerror(error));

	if (sound->written_until) {
		device->fd_count = 0;
		device->due = sound->written_until;
	} else if (events && sound->last_write != now) {
		/* Ready, and yet full: asking again at once would spin, at real-time priority. */
		device->fd_count = 0;
		device->due = now + MS(1);
	} else {
		int count = snd_pcm_poll_descriptors(sound->pcm.handle, device->fds, DEVICE_FDS);

		device->fd_count = MAX(count, 0);
		device->due = now + STALL;
	}
	return 0;
}

static int sound_serve(struct device *device, usec_t now)
{
	const struct sound_settings *settings = device->settings;
	const struct voice *voice = device->value;
	struct sound *sound = device->state;

	if (voice->tone.pitch) {
		sound->last_note = now;
		if (!sound->pcm.handle && start_stream(device, now) < 0)
			return -1;
	} else if (now >= after(sound->last_note, settings->sleep_after)) {
		stop_stream(device);
		return 0;
	} else if (!settings->device[0] && now - sound->last_note > SURVEY &&
		   better_card_came(sound, now)) {
		sound->latency = settings->latency ? settings->latency : SHORTEST_QUEUE;
		if (start_stream(device, now) < 0)
			return -1;
	}
	return stream(device, now);
}

const struct device_type sound_device = {
	.name = "sound",
	.settings_size = sizeof(struct sound_settings),
	.value_size = sizeof(struct voice),
	.state_size = sizeof(struct sound),
	.open = sound_open,
	.serve = sound_serve,
	.close = stop_stream,
};
