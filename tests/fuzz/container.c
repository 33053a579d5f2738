/* The part of a sound file that goes to a codec lies within the file, or the file is refused. */
#include <assert.h>
#include <setjmp.h>
#include <string.h>

#include "tests/fuzz/fuzz.h"
#include "tools/decode/container.h"
#include "tools/decode/sound.h"

static jmp_buf refused;

/* This stands in for that of sound.c, which ends the program. */
_Noreturn void refuse(const char *format, ...)
{
	longjmp(refused, 1);
}

static void check_within(struct bytes part, struct bytes whole)
{
	assert(part.data >= whole.data && part.data + part.size <= whole.data + whole.size);
}

static void check_parts(struct bytes file)
{
	struct bytes rest = container_strip_tags(file);

	check_within(rest, file);
	if (!bytes_start_with(rest, "OggS"))
		check_within(container_repair_wav(rest), rest);
	while (bytes_start_with(rest, "OggS"))
		check_within(container_next_ogg(&rest), file);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct bytes file = { must_alloc(MAX(size, 1)), size };

	memcpy(file.data, data, size);
	if (!setjmp(refused))
		check_parts(file);
	free(file.data);
	return 0;
}
