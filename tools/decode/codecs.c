/*
 * libmpg123 decodes MP3, and libsndfile the rest. libsndfile can read MP3 too, but it guesses the
 * length from the first frame, and stops there.
 */
#include <mpg123.h>
#include <sndfile.h>
#include <string.h>

#include "tools/decode/codecs.h"

#define FEED_SIZE 16384
#define CONVERT_IT "; convert it to WAV, FLAC, Ogg Vorbis or MP3\n"
#define UNKNOWN_FORMAT "the file is damaged, or is not a sound file of a known format" CONVERT_IT

static bool starts_with_mp3_frame(struct bytes bytes)
{
	return bytes.size >= 2 && bytes.data[0] == 0xff && bytes.data[1] >= 0xe0;
}

static mpg123_handle *open_mp3(void)
{
	mpg123_handle *decoder = mpg123_new(NULL, NULL);

	must(decoder ? 0 : -1, "mpg123_new");
	mpg123_param(decoder, MPG123_ADD_FLAGS, MPG123_FORCE_FLOAT | MPG123_QUIET, 0);
	/* Skip any amount of padding. */
	mpg123_param(decoder, MPG123_RESYNC_LIMIT, -1, 0);
	must(mpg123_open_feed(decoder) == MPG123_OK ? 0 : -1, "mpg123_open_feed");
	return decoder;
}

static void decode_mp3(struct sound *sound, struct bytes file)
{
	mpg123_handle *decoder = open_mp3();
	struct bytes unfed = file;
	size_t end = 0, size;
	unsigned char *audio;
	/* A gap is a frame that does not follow the last. A header in the first frame makes one. */
	int frames = 0, gaps = starts_with_mp3_frame(file) ? -1 : 0, result;

	while ((result = mpg123_decode_frame(decoder, NULL, &audio, &size)) != MPG123_NEED_MORE ||
	       unfed.size) {
		struct mpg123_frameinfo frame;

		if (result == MPG123_NEED_MORE) {
			size = MIN(unfed.size, FEED_SIZE);
			must(mpg123_feed(decoder, unfed.data, size) ? -1 : 0, "mpg123_feed");
			unfed = bytes_after(unfed, size);
		} else if (result == MPG123_OK && mpg123_info(decoder, &frame) == MPG123_OK) {
			int channels = frame.mode == MPG123_M_MONO ? 1 : 2;

			frames++;
			gaps += (size_t)mpg123_framepos(decoder) != end;
			/* Only a recording of an MP3 stream may start within a frame. */
			if (!starts_with_mp3_frame(file) && (gaps > 1 || frame.layer != 3))
				refuse(UNKNOWN_FORMAT);
			sound_append(sound, (const float *)(void *)audio,
				     (int)(size / sizeof(float)) / channels, channels, frame.rate);
			end = (size_t)mpg123_framepos(decoder) + (size_t)frame.framesize;
		} else if (result != MPG123_NEW_FORMAT) {
			refuse(UNKNOWN_FORMAT);
		}
	}
	/* Other kinds of file hold a few scattered frames by chance. */
	if (!frames || 4 * gaps > frames)
		refuse(UNKNOWN_FORMAT);
	/* An editor that removes whole frames may leave the old length, so that alone is no proof.
	 */
	if (sound_falls_short(sound, sound->count, mpg123_length(decoder)) &&
	    starts_with_mp3_frame(bytes_after(file, end)))
		refuse(CUT_SHORT);
	mpg123_delete(decoder);
}

/* libsndfile reads from memory through these four callbacks. */
struct reader {
	struct bytes file;
	sf_count_t position;
};

static sf_count_t reader_length(void *context)
{
	return (sf_count_t)((struct reader *)context)->file.size;
}

static sf_count_t reader_tell(void *context)
{
	return ((struct reader *)context)->position;
}

static sf_count_t reader_seek(sf_count_t offset, int whence, void *context)
{
	struct reader *reader = context;

	if (whence != SEEK_SET)
		offset += whence == SEEK_CUR ? reader->position : reader_length(reader);
	if (offset < 0)
		return -1;
	reader->position = offset;
	return offset;
}

static sf_count_t reader_read(void *to, sf_count_t count, void *context)
{
	struct reader *reader = context;

	count = MIN(count, reader_length(reader) - reader->position);
	if (count <= 0)
		return 0;
	memcpy(to, reader->file.data + reader->position, (size_t)count);
	reader->position += count;
	return count;
}

/* Returns false if the file is an MP3, or if libsndfile cannot open it. */
static bool decode_with_sndfile(struct sound *sound, struct bytes bytes)
{
	SF_VIRTUAL_IO calls = { reader_length, reader_seek, reader_read, NULL, reader_tell };
	struct reader reader = { bytes };
	SF_INFO info = { 0 };
	SNDFILE *file = sf_open_virtual(&calls, SFM_READ, &info, &reader);
	int codec = info.format & SF_FORMAT_SUBMASK;
	unsigned before = sound->count;
	float chunk[4096];
	sf_count_t got;

	if (!file)
		return false;
	if (codec >= SF_FORMAT_MPEG_LAYER_I && codec <= SF_FORMAT_MPEG_LAYER_III) {
		sf_close(file);
		return false;
	}
	while ((got = sf_readf_float(file, chunk, LENGTH(chunk) / info.channels)) > 0)
		sound_append(sound, chunk, (int)got, info.channels, info.samplerate);
	/* A file that was written to a pipe has no length, and is taken to end where its data does.
	 */
	if (info.frames != SF_COUNT_MAX &&
	    (sf_error(file) || sound_falls_short(sound, sound->count - before, info.frames)))
		refuse(CUT_SHORT);
	sf_close(file);
	return true;
}

struct sound codecs_decode(struct bytes file)
{
	struct sound sound = { 0 };
	struct bytes samples;

	file = container_strip_tags(file);
	if (bytes_start_with(bytes_after(file, 4), "ftyp"))
		refuse("the file is M4A, MP4 or 3GP, whatever its name says" CONVERT_IT);
	if (bytes_start_with(file, "OggS")) {
		while (file.size) {
			if (!decode_with_sndfile(&sound, container_next_ogg(&file)))
				refuse(UNKNOWN_FORMAT);
		}
	} else {
		bool wav = bytes_start_with(bytes_after(file, 8), "WAVE") &&
			   (bytes_start_with(file, "RIFF") || bytes_start_with(file, "RF64"));

		/* A WAV file may hold MP3 frames. */
		samples = wav ? container_repair_wav(file) : file;
		if (!decode_with_sndfile(&sound, file))
			decode_mp3(&sound, samples);
	}
	if (!sound.count)
		refuse(CUT_SHORT);
	return sound;
}
