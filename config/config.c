#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "common/hash.h"
#include "common/must.h"
#include "config/pins/allocate.h"
#include "config/presets.h"
#include "config/schema/resolve.h"
#include "config/syntax/decode.h"
#include "config/syntax/ini.h"
#include "config/warnings.h"

/* The timeout for reading from a pipe. Without it, a pipe with no writer would block for ever. */
#define PIPE_TIMEOUT_MS 1000

int64_t config_revision(const char *bytes, size_t size)
{
	uint64_t hash = hash_add(HASH_START, bytes, size);

	return (int64_t)((hash ^ hash >> 52) % (UINT64_C(1) << 52));
}

bool config_parse(struct config *config, const char *bytes, size_t size,
		  struct diagnostics *diagnostics)
{
	struct parser parser;
	char *text;

	diagnostics->revision = config_revision(bytes, size);
	if (size > CONFIG_FILE_LIMIT) {
		diagnose_error(diagnostics, 0,
			       "the file is larger than %d KiB; check that it is the right file, "
			       "and shorten it",
			       CONFIG_FILE_LIMIT / 1024);
		return false;
	}
	text = config_decode(bytes, size, diagnostics);
	if (!text)
		return false;
	parser_init(&parser, config, diagnostics);
	ini_read(text,
		 &(struct ini_handler){ parser_section, parser_setting, &parser, parser_style },
		 diagnostics);
	parser_finish(&parser);
	config_resolve(&parser);
	config_clear_unused(config);
	pins_allocate(&parser);
	/* Clear again: if the display lost a pin it is now off, and needs no other pins. */
	config_clear_unused(config);
	config_warn(&parser);
	presets_check(&parser);
	parser_destroy(&parser);
	free(text);
	return diagnostics->errors == 0;
}

void config_defaults(struct config *config)
{
	config_parse(config, "", 0, &(struct diagnostics){ .file = "" });
}

bool config_equal(const struct config *a, const struct config *b)
{
	return memcmp((const char *)a, (const char *)b, sizeof(*a)) == 0;
}

bool config_is_default(const struct config *config)
{
	struct config *defaults = must_alloc(sizeof(*defaults));
	bool same;

	config_defaults(defaults);
	same = config_equal(config, defaults);
	free(defaults);
	return same;
}

/* Returns the number of bytes read, at most `room`, or -1 on an error. */
static ssize_t read_all(int fd, char *bytes, size_t room)
{
	struct pollfd readable = { .fd = fd, .events = POLLIN };
	size_t size = 0;
	ssize_t got = 1;

	while (got > 0 && size < room) {
		errno = ETIMEDOUT;
		got = poll(&readable, 1, PIPE_TIMEOUT_MS) > 0 ? read(fd, bytes + size, room - size)
							      : -1;
		size += (size_t)MAX(got, 0);
	}
	return got < 0 ? -1 : (ssize_t)size;
}

bool config_read(struct config *config, const char *path, struct diagnostics *diagnostics)
{
	char *bytes = malloc(CONFIG_FILE_LIMIT + 1);
	int fd = bytes ? open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC) : -1;
	ssize_t size = fd < 0 ? -1 : read_all(fd, bytes, CONFIG_FILE_LIMIT + 1);

	if (size < 0 && errno == EACCES)
		diagnose_error(diagnostics, 0,
			       "cannot read the file: %s; use sudo, or for the cabinet's services "
			       "give the file the group simon and mode 640",
			       strerror(errno));
	else if (size < 0)
		diagnose_error(diagnostics, 0,
			       "cannot read the file: %s; name a text file that this user may read",
			       strerror(errno));
	else
		config_parse(config, bytes, (size_t)size, diagnostics);
	if (fd >= 0)
		close(fd);
	free(bytes);
	return diagnostics->errors == 0;
}
