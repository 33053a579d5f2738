/* Uploads, plays, downloads and deletes sound files. */
#include <errno.h>
#include <fcntl.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/sendfile.h>

#include "common/clip.h"
#include "common/file.h"
#include "common/must.h"
#include "protocol/request.h"
#include "tools/admin/protocol.h"
#include "tools/web/settings/file.h"
#include "tools/web/settings/handlers.h"

static json_t *refuse_name(void)
{
	return make_refusal("usage", BAD_SOUND_NAME);
}

/* Returns NULL if the cabinet can play the file, and otherwise a refusal. */
static json_t *try_decoding(const char *path)
{
	char problem[CLIP_PROBLEM_SIZE];
	struct decoding decoding;

	clip_decode(&decoding, path, 0);
	clip_finish(&decoding, true, &(struct clip){ 0 }, problem);
	return *problem ? refusal_of("usage", "%s", problem) : NULL;
}

static json_t *ask_about_name(const struct task *task, const char *operation, const char *body)
{
	return ask_admin(task, operation, json_pack("{ss}", "name", task->name), body, task->size);
}

json_t *sounds_upload(const struct task *task)
{
	/* The body is the standard input, which simon-decode inherits. */
	json_t *reply = is_sound_name(task->name) ? try_decoding("/dev/stdin") : refuse_name();
	char *body;

	if (reply)
		return reply;
	body = mmap(NULL, task->size, PROT_READ, MAP_PRIVATE, task->body, 0);
	must(body == MAP_FAILED ? -1 : 0, "mmap");
	return ask_about_name(task, "store-sound", body);
}

json_t *sounds_delete(const struct task *task)
{
	json_t *loaded = ask_cabinet(task, "config");
	const json_t *path;
	bool in_force = false;
	size_t i;

	/* simon-admin checks the saved file, which may not be the one in force yet. */
	json_array_foreach(json_object_get(loaded, "sounds"), i, path)
		in_force |= strcasecmp(basename(json_string_value(path)), task->name) == 0;
	json_decref(loaded);
	if (in_force)
		return make_refusal("ignored", "that sound is in use; choose another in its place, "
					       "save, and wait until that is in force");
	return ask_about_name(task, "delete-sound", NULL);
}

json_t *sounds_download(const struct task *task)
{
	char path[PATH_MAX];
	ssize_t sent;
	int fd, out;

	if (!is_sound_name(task->name))
		return refuse_name();
	fd = open(settings_sound_path(task, task->name, path),
		  O_RDONLY | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC);
	out = fileno(task_download(BYTES, NULL));
	do
		sent = fd < 0 ? -1 : sendfile(out, fd, NULL, SOUND_LIMIT);
	while (sent > 0);
	if (file_close(fd, (int)sent) == 0)
		return NULL;
	return refusal_of("ignored", "cannot read that sound: %s; load the page again",
			  strerror(errno));
}

/* Returns a refusal if nothing would be heard, and otherwise NULL. */
static json_t *check_speaker(const json_t *status)
{
	const json_t *device;
	size_t i;

	if (!flag_of(status, "ok"))
		return json_deep_copy(status);
	if (!number_of(status, "volume"))
		return make_refusal("ignored", "the volume is 0; raise it under Operate");
	json_array_foreach(json_object_get(status, "devices"), i, device) {
		if (text_is(device, "name", "sound") && text_is(device, "state", "ok"))
			return NULL;
	}
	return make_refusal("ignored", "no sound card is working; see the devices under Operate");
}

json_t *sounds_hear(const struct task *task)
{
	char path[PATH_MAX], request[PATH_MAX + 16];
	json_t *status, *refusal;

	snprintf(request, sizeof(request), "preview %s",
		 settings_sound_path(task, task->name, path));
	if (!is_sound_name(task->name))
		return refuse_name();
	/* The request must leave room for its deadline. */
	if (strlen(request) > REQUEST_LIMIT - 32)
		return make_refusal("usage", "the name is too long; upload it under a shorter one");
	status = ask_cabinet(task, "status");
	refusal = check_speaker(status);
	json_decref(status);
	refusal = refusal ? refusal : try_decoding(path);
	return refusal ? refusal : ask_cabinet(task, request);
}
