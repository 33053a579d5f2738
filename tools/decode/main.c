/*
 * simon-decode FILE [RATE] writes a sound file to stdout as 16-bit mono samples. If it cannot, it
 * writes one "cause; fix" line to stderr.
 */
#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <sndfile.h>
#include <speex/speex_resampler.h>
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "board/runtime/must.h"
#include "core/base.h"

#define MAX_SECONDS 30
/* An MP3 encoder adds a few hundredths of a second, so lengths may be off by 1/10 s. */
#define PADDING_DIVISOR 10
/* What libsndfile logs for a WAV file that was written to a pipe, and so has no length. */
#define UNKNOWN_SIZE "data : 4294967295"
#define MIN_RATE 4000
#define MAX_RATE 384000
#define TIMEOUT_SECONDS 60
/* Gain per second: both ends of the sound are faded over 1 ms, so that neither clicks. */
#define FADE_SLOPE 1000

struct sound {
	float *samples;
	unsigned count, rate;
};

static FILE *errors;

#define refuse(...) (fprintf(errors, __VA_ARGS__), exit(EX_DATAERR))

static SNDFILE *open_file(const char *path, SF_INFO *info)
{
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
	struct stat status;
	SNDFILE *file;

	if (fd < 0 || fstat(fd, &status) < 0)
		refuse("%s; put a file there that every user may read, outside /home\n",
		       strerror(errno));
	file = S_ISREG(status.st_mode) ? sf_open_fd(fd, SFM_READ, info, SF_TRUE) : NULL;
	if (!file)
		refuse("the file is damaged, or is not a sound file; save it as WAV, FLAC, Ogg or "
		       "MP3\n");
	if (info->samplerate < MIN_RATE || info->samplerate > MAX_RATE)
		refuse("a sample rate of %d Hz is not supported; save the file at 48000 Hz\n",
		       info->samplerate);
	return file;
}

/* Detects a truncated file. libsndfile reads a truncated WAV file with only a note in its log. */
static bool is_cut_short(SNDFILE *file, const SF_INFO *info, unsigned count)
{
	int type = info->format & SF_FORMAT_TYPEMASK;
	char log[2048];

	sf_command(file, SFC_GET_LOG_INFO, log, sizeof(log));
	if (type == SF_FORMAT_WAV || type == SF_FORMAT_WAVEX) {
		const char *data = strstr(log, "\ndata : "),
			   *note = data ? strchr(data, '(') : NULL;

		return note && strncmp(note, "(should be", 10) == 0 &&
		       note < strchrnul(data + 1, '\n') && !strstr(data, UNKNOWN_SIZE);
	}
	return count + info->samplerate / PADDING_DIVISOR < info->frames;
}

static struct sound read_mono(const char *path)
{
	SF_INFO info = { 0 };
	SNDFILE *file = open_file(path, &info);
	unsigned rate = (unsigned)info.samplerate,
		 max_count = MAX_SECONDS * rate + rate / PADDING_DIVISOR;
	struct sound sound = { must_alloc(max_count * sizeof(float)), 0, rate };
	float chunk[4096];
	sf_count_t got;

	while ((got = sf_readf_float(file, chunk, LENGTH(chunk) / info.channels)) > 0) {
		if (sound.count + got > max_count)
			refuse("the sound is longer than %d s; shorten it\n", MAX_SECONDS);
		for (int i = 0; i < got * info.channels; i++)
			sound.samples[sound.count + (unsigned)(i / info.channels)] +=
				isfinite(chunk[i]) ? chunk[i] / (float)info.channels : 0;
		sound.count += (unsigned)got;
	}
	if (sf_error(file) || !sound.count || is_cut_short(file, &info, sound.count))
		refuse("the file is empty, damaged or cut short; copy it again, or save it as "
		       "WAV\n");
	sf_close(file);
	return sound;
}

static void resample(struct sound *sound, unsigned rate)
{
	SpeexResamplerState *resampler =
		speex_resampler_init(1, sound->rate, rate, SPEEX_RESAMPLER_QUALITY_DESKTOP, NULL);
	unsigned capacity = (unsigned)((uint64_t)sound->count * rate / sound->rate) + 1,
		 made = capacity, rest;
	float *samples = must_alloc(capacity * sizeof(float));

	must(resampler ? 0 : -1, "speex_resampler_init");
	speex_resampler_skip_zeros(resampler);
	speex_resampler_process_float(resampler, 0, sound->samples, &(unsigned){ sound->count },
				      samples, &made);
	/* Feed in silence, to flush the samples that the resampler's filter still holds. */
	rest = capacity - made;
	speex_resampler_process_float(resampler, 0, NULL, &(unsigned){ MAX_RATE }, samples + made,
				      &rest);
	speex_resampler_destroy(resampler);
	free(sound->samples);
	*sound = (struct sound){ samples, made + rest, rate };
}

static void write_samples(const struct sound *sound)
{
	for (unsigned i = 0; i < sound->count; i++) {
		float from_end = (float)MIN(i + 1, sound->count - i) / (float)sound->rate;
		float sample = sound->samples[i] * fminf(from_end * FADE_SLOPE, 1);

		fwrite(&(int16_t){ (int16_t)(fmaxf(fminf(sample, 1), -1) * INT16_MAX) },
		       sizeof(int16_t), 1, stdout);
	}
}

int main(int argc, char **argv)
{
	unsigned long rate = argc == 3 ? strtoul(argv[2], NULL, 10) : 0;
	struct sound sound;

	if ((argc != 2 && (rate < MIN_RATE || rate > MAX_RATE)) || argv[1][0] == '-') {
		fputs("Usage: simon-decode FILE [RATE]\n", stderr);
		return EX_USAGE;
	}
	/*
	 * The codecs print their own warnings to stderr. Discard those, and keep a copy for ours.
	 */
	errors = fdopen(must(dup(STDERR_FILENO), "dup"), "w");
	must(errors && freopen("/dev/null", "w", stderr) ? 0 : -1, "/dev/null");
	alarm(TIMEOUT_SECONDS);
	sound = read_mono(argv[1]);
	if (rate && rate != sound.rate)
		resample(&sound, (unsigned)rate);
	if (rate)
		write_samples(&sound);
	free(sound.samples);
	return fflush(stdout) == 0 ? EX_OK : EX_IOERR;
}
