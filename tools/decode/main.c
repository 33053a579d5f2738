/*
 * simon-decode FILE [RATE] writes a sound file to stdout as 16-bit mono samples. If it cannot, it
 * writes one "cause; fix" line to stderr.
 */
#include <errno.h>
#include <fcntl.h>
#include <grp.h>
#include <math.h>
#include <speex/speex_resampler.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include "tools/decode/codecs.h"

#define TIMEOUT_SECONDS 60
#define MAX_FILE_SIZE (1 << 30)
/* Gain per second: both ends of the sound are faded over 1 ms, so that neither clicks. */
#define FADE_SLOPE 1000
#define NOBODY 65534

/* Returns a private copy of the file, which lasts until the program exits. */
static struct bytes map_file(const char *path)
{
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY);
	struct stat status;
	void *data;

	/* These errors say nothing about the file, and may pass. */
	if (fd < 0 && (errno == EIO || errno == ENOMEM || errno == ENFILE))
		exit(EX_OSERR);
	if (fd < 0 || fstat(fd, &status) < 0)
		refuse("%s; put a file there that every user may read, outside /home\n",
		       strerror(errno));
	if (!S_ISREG(status.st_mode) || !status.st_size)
		refuse("this is empty, or is not a sound file; copy the sound file again\n");
	if (status.st_size > MAX_FILE_SIZE)
		refuse("the file is larger than 1 GiB; shorten it\n");
	data = mmap(NULL, (size_t)status.st_size, PROT_READ | PROT_WRITE,
		    MAP_PRIVATE | MAP_NORESERVE, fd, 0);
	must(data == MAP_FAILED ? -1 : 0, "mmap");
	close(fd);
	return (struct bytes){ data, (size_t)status.st_size };
}

/* A file may have come from the network, so no codec runs as root. */
static void drop_root(void)
{
	if (geteuid() == 0)
		must(setgroups(0, NULL) || setgid(NOBODY) || setuid(NOBODY) ? -1 : 0, "setuid");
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
	struct bytes file;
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
	file = map_file(argv[1]);
	drop_root();
	sound = codecs_decode(file);
	sound_check_mix(&sound);
	if (rate && rate != sound.rate)
		resample(&sound, (unsigned)rate);
	if (rate)
		write_samples(&sound);
	free(sound.samples);
	return fflush(stdout) == 0 ? EX_OK : EX_IOERR;
}
