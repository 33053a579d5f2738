#include <errno.h>
#include <grp.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "protocol/message.h"
#include "tools/admin/write.h"

struct contents {
	const char *bytes;
	size_t size;
	bool is_first;	    /* the owner is only a wish, which FAT cannot grant */
	struct stat wanted; /* the owner and the mode */
};

static int write_contents(FILE *out, void *context)
{
	const struct contents *contents = context;
	const struct stat *wanted = &contents->wanted;
	struct stat status;
	int fd = fileno(out);

	/* A stream that only compares has no descriptor. On FAT, all files have one owner and mode.
	 */
	if (fd >= 0 && fstat(fd, &status) == 0 &&
	    (status.st_gid != wanted->st_gid || status.st_uid != wanted->st_uid) &&
	    fchown(fd, wanted->st_uid, wanted->st_gid) < 0 &&
	    !(errno == EPERM && contents->is_first))
		return -1;
	if (fd >= 0 && fchmod(fd, wanted->st_mode & 0666) < 0 && errno != EPERM)
		return -1;
	fwrite(contents->bytes, 1, contents->size, out);
	return 0;
}

bool write_file(struct order *order, const char *name, const char *bytes, size_t size,
		bool is_private)
{
	struct contents contents = { bytes, size, order->is_first };
	const struct group *group = order->is_first && !order->scratch ? getgrnam("simon") : NULL;

	if (order->is_first) {
		contents.wanted = (struct stat){ .st_uid = getuid(),
						 .st_gid = group ? group->gr_gid : getgid(),
						 .st_mode = 0640 };
	} else if (stat(order->path, &contents.wanted) < 0) {
		order->boot.error = errno;
		return false;
	}
	if (!is_private)
		contents.wanted.st_mode = 0644;
	return boot_write(&order->boot, name, write_contents, &contents);
}

json_t *write_result(const struct order *order)
{
	int error = order->boot.error;

	if (!error)
		return json_pack("{sb}", "ok", true);
	/* A boot partition that is mounted without utf8 takes only ASCII names. */
	if (error == EINVAL)
		return refusal_of("usage", "%s does not take that name; use only a to z and digits",
				  order->boot.path);
	/* The unit lets this program write in only a few folders. */
	if (error == EROFS && strcmp(order->path, order->target) != 0)
		return refusal_of("ignored",
				  "simon.ini leads to %s, which Settings cannot write; edit that "
				  "file by hand, or move it to /etc, /opt or /srv",
				  order->target);
	return refusal_of("unavailable", "cannot write in %s: %s; %s", order->boot.path,
			  strerror(error),
			  error == ENOSPC ? "delete a sound" : "check the SD card");
}
