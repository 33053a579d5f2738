#include <math.h>
#include <stdarg.h>

#include "tools/decode/sound.h"

#define MAX_SECONDS 30
/* An MP3 encoder adds a few hundredths of a second, so lengths may be off by 1/10 s. */
#define PADDING_DIVISOR 10

FILE *errors;

_Noreturn void refuse(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	vfprintf(errors, format, arguments);
	va_end(arguments);
	exit(EX_DATAERR);
}

void sound_append(struct sound *sound, const float *frames, int count, int channels, long rate)
{
	unsigned max_count;

	if (rate < MIN_RATE || rate > MAX_RATE)
		refuse("a sample rate of %ld Hz is not supported; save the file at 48000 Hz\n",
		       rate);
	max_count = (unsigned)(MAX_SECONDS * rate + rate / PADDING_DIVISOR);
	if (!sound->samples)
		*sound = (struct sound){ .samples = must_alloc(max_count * sizeof(float)),
					 .rate = (unsigned)rate };
	if (sound->rate != (unsigned)rate)
		refuse("the sample rate changes within the file; save it again from an editor\n");
	if (sound->count + (unsigned)count > max_count)
		refuse("the sound is longer than %d s; shorten it\n", MAX_SECONDS);
	for (int i = 0; i < count * channels; i++) {
		float share = isfinite(frames[i]) ? frames[i] / (float)channels : 0;

		sound->samples[sound->count + (unsigned)(i / channels)] += share;
		sound->loudness += fabsf(share);
	}
	sound->count += (unsigned)count;
}

void sound_check_mix(const struct sound *sound)
{
	double mixed = 0;

	for (unsigned i = 0; i < sound->count; i++)
		mixed += fabsf(sound->samples[i]);
	if (mixed < sound->loudness / 50)
		refuse("its channels cancel each other on the cabinet's one speaker; save only the "
		       "left channel, as a mono file\n");
}

bool sound_falls_short(const struct sound *sound, unsigned count, int64_t stated)
{
	return count + sound->rate / PADDING_DIVISOR < stated;
}
