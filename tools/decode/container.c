#include <endian.h>
#include <string.h>

#include "tools/decode/container.h"
#include "tools/decode/sound.h"

#define ID3V1_SIZE 128
#define ID3V2_HEADER 10
#define ID3V2_HAS_FOOTER 0x10

#define RIFF_HEADER 12
#define CHUNK_HEADER 8
/* The offsets of the lengths in an RF64 file. They have 64 bits, and we use the low 32. */
#define RF64_RIFF_SIZE 20
#define RF64_DATA_SIZE 28
/* A program that writes to a pipe states a length of 0, or one of nearly 2 or 4 GiB. */
#define PLACEHOLDER_SIZE 0x7f000000

#define OGG_HEADER 27
#define OGG_FLAGS 5
#define OGG_BEGINS_STREAM 0x02

struct bytes bytes_after(struct bytes bytes, size_t count)
{
	count = MIN(count, bytes.size);
	return (struct bytes){ bytes.data + count, bytes.size - count };
}

bool bytes_start_with(struct bytes bytes, const char *text)
{
	return bytes.size >= strlen(text) && memcmp(bytes.data, text, strlen(text)) == 0;
}

static struct bytes skip_zeros(struct bytes bytes)
{
	while (bytes.size && !bytes.data[0])
		bytes = bytes_after(bytes, 1);
	return bytes;
}

struct bytes container_strip_tags(struct bytes file)
{
	while (file.size >= ID3V2_HEADER && bytes_start_with(file, "ID3")) {
		size_t size = 0;

		/* The header ends with the tag's size, in four bytes of seven bits. */
		for (int i = ID3V2_HEADER - 4; i < ID3V2_HEADER; i++)
			size = size << 7 | (file.data[i] & 0x7f);
		size += file.data[5] & ID3V2_HAS_FOOTER ? 2 * ID3V2_HEADER : ID3V2_HEADER;
		file = skip_zeros(bytes_after(file, size));
	}
	if (file.size >= ID3V1_SIZE &&
	    bytes_start_with(bytes_after(file, file.size - ID3V1_SIZE), "TAG"))
		file.size -= ID3V1_SIZE;
	return file;
}

static uint32_t get_size(const uint8_t *field)
{
	uint32_t size;

	memcpy(&size, field, sizeof(size));
	return le32toh(size);
}

static void put_size(uint8_t *field, size_t size)
{
	memcpy(field, &(uint32_t){ htole32((uint32_t)size) }, sizeof(uint32_t));
}

/* Returns what follows a chunk's body of `size` bytes. A body is padded to an even size. */
static struct bytes after_body(struct bytes body, uint32_t size)
{
	return bytes_after(bytes_after(body, size), size % 2);
}

/* Returns whether the bytes after a WAV file's samples are a chunk, a tag or padding. */
static bool is_trailer(struct bytes bytes)
{
	bool chunk = bytes.size >= CHUNK_HEADER && get_size(bytes.data + 4) <= bytes.size;

	for (int i = 0; chunk && i < 4; i++)
		chunk = bytes.data[i] >= ' ' && bytes.data[i] <= '~';
	return chunk || bytes_start_with(bytes, "ID3") || bytes_start_with(bytes, "APETAGEX") ||
	       !skip_zeros(bytes).size;
}

struct bytes container_repair_wav(struct bytes file)
{
	struct bytes chunk = bytes_after(file, RIFF_HEADER), samples, rest;
	bool rf64 = bytes_start_with(chunk, "ds64") && file.size >= RF64_DATA_SIZE + 8;
	uint8_t *size_field;
	uint32_t stated;

	while (chunk.size >= CHUNK_HEADER && !bytes_start_with(chunk, "data"))
		chunk = after_body(bytes_after(chunk, CHUNK_HEADER), get_size(chunk.data + 4));
	/* Some writers do not pad their chunks, so the walk above may miss the samples. */
	if (chunk.size < CHUNK_HEADER) {
		uint8_t *found = memmem(file.data, file.size, "data", 4);

		chunk = bytes_after(file, found ? (size_t)(found - file.data) : file.size);
	}
	if (chunk.size < CHUNK_HEADER)
		refuse(CUT_SHORT);
	size_field = rf64 ? file.data + RF64_DATA_SIZE : chunk.data + 4;
	stated = get_size(size_field);
	/* Some writers count the header in this length, so compare it with the whole file. */
	if (stated > file.size && stated < PLACEHOLDER_SIZE)
		refuse(CUT_SHORT);
	samples = bytes_after(chunk, CHUNK_HEADER);
	rest = after_body(samples, stated);
	/* A recorder that never came back to the header has stated 0, or only its first block. */
	if (rest.size <= stated || is_trailer(rest))
		samples.size = MIN(samples.size, stated);
	put_size(size_field, samples.size);
	put_size(file.data + (rf64 ? RF64_RIFF_SIZE : 4), file.size - CHUNK_HEADER);
	return samples;
}

/* A page's header ends with a count of segments, and their sizes follow it. */
static size_t ogg_page_size(struct bytes page)
{
	size_t segments = page.size >= OGG_HEADER ? page.data[OGG_HEADER - 1] : 0;
	size_t size = OGG_HEADER + segments;

	for (size_t i = OGG_HEADER; i < OGG_HEADER + segments && i < page.size; i++)
		size += page.data[i];
	if (size > page.size)
		refuse(CUT_SHORT);
	return size;
}

struct bytes container_next_ogg(struct bytes *rest)
{
	struct bytes stream = { rest->data, 0 };
	bool begun = false;

	while (bytes_start_with(*rest, "OggS")) {
		size_t size = ogg_page_size(*rest);
		bool begins = rest->data[OGG_FLAGS] & OGG_BEGINS_STREAM;

		if (begins && begun)
			return stream;
		begun = !begins;
		stream.size += size;
		*rest = bytes_after(*rest, size);
	}
	/* What is left is a tag or padding, unless more pages follow it. */
	if (memmem(rest->data, rest->size, "OggS", 4))
		refuse(CUT_SHORT);
	rest->size = 0;
	return stream;
}
