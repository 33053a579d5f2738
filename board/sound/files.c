/*
 * The device that decodes the owner's sound files. It decodes them again when a file or the rate
 * changes, and after a failure that may pass, such as a decoder that was killed.
 */
#include <stdio.h>
#include <string.h>
#include <sys/stat.h>

#include "board/driver.h"
#include "common/must.h"

#define DEFAULT_RATE 48000
#define DECODING_POLL MS(10)
/* The delay before a retry doubles, since a file may crash the decoder every time. */
#define FIRST_RETRY SECONDS(1)
#define LONGEST_RETRY SECONDS(300)

struct files_settings {
	char path[CLIP_COUNT][CLIP_PATH_SIZE];
	int preview_id;
	struct handover *handover;
};

struct files {
	uint64_t fingerprint; /* of the files and the rate, as last decoded */
	struct clips *clips;  /* the set being decoded, or NULL */
	int next;
	struct decoding decoding;
	char problems[HEALTH_TEXT_SIZE];
	bool failed;
	bool retry; /* a failure in this set may pass */
	usec_t retry_at, retry_delay;
};

static uint64_t fingerprint_of(const struct files_settings *settings, int rate)
{
	uint64_t fingerprint = (uint64_t)rate;

	for (int i = 0; i < CLIP_COUNT; i++) {
		struct stat status = { 0 };

		if (settings->path[i][0])
			stat(settings->path[i], &status);
		fingerprint = fingerprint * 31 +
			      (uint64_t)(status.st_ctim.tv_sec + status.st_ctim.tv_nsec) +
			      (uint64_t)status.st_size;
	}
	return fingerprint;
}

/* Collects a finished file and starts the next, without waiting. Returns true when all are done. */
static bool continue_decoding(const struct files_settings *settings, struct files *files)
{
	for (; files->next < CLIP_COUNT; files->next++) {
		const char *path = settings->path[files->next];
		size_t used = strlen(files->problems);
		char problem[CLIP_PROBLEM_SIZE];

		if (!*path)
			continue;
		if (!files->decoding.child)
			clip_decode(&files->decoding, path, files->clips->rate);
		if (!clip_finish(&files->decoding, false, &files->clips->clip[files->next],
				 problem))
			return false;
		/* A file that was only heard may be deleted later, which is no fault. */
		if (files->next == CLIP_OF(CUE_PREVIEW))
			continue;
		files->retry |= files->decoding.may_pass;
		if (*problem)
			snprintf(files->problems + used, sizeof(files->problems) - used, "%s%s: %s",
				 used ? ". " : "", path, problem);
	}
	return true;
}

static int files_serve(struct device *device, usec_t now)
{
	const struct files_settings *settings = device->settings;
	struct files *files = device->state;
	int rate = atomic_load(&settings->handover->rate);

	rate = rate ? rate : DEFAULT_RATE;
	if (!files->clips && (files->fingerprint != fingerprint_of(settings, rate) ||
			      (files->retry && now >= files->retry_at))) {
		*files = (struct files){ fingerprint_of(settings, rate),
					 must_alloc(sizeof(struct clips)), .failed = files->failed,
					 .retry_delay = files->retry ? files->retry_delay : 0 };
		files->clips->rate = rate;
	}
	if (files->clips && continue_decoding(settings, files)) {
		handover_offer(settings->handover, files->clips);
		atomic_store(&settings->handover->preview_id, settings->preview_id);
		files->failed = files->problems[0];
		if (files->failed)
			device_describe(device, "%.700s (until then, the built-in sound plays)",
					files->problems);
		else
			device_describe(device, "decoded, at %d Hz", files->clips->rate);
		files->clips = NULL;
		files->retry_delay = MIN(MAX(2 * files->retry_delay, FIRST_RETRY), LONGEST_RETRY);
		files->retry_at = now + files->retry_delay;
	}
	device->due = files->clips ? now + DECODING_POLL : device_next_check(now);
	return files->failed ? DEVICE_DEGRADED : 0;
}

static void files_close(struct device *device)
{
	struct files *files = device->state;

	clip_cancel(&files->decoding);
	clips_free(files->clips);
	handover_offer(((struct files_settings *)device->settings)->handover,
		       must_alloc(sizeof(struct clips)));
}

static bool plan(const struct board_settings *board, struct plan *plan)
{
	struct files_settings *settings = plan->settings;
	bool any = false;

	memcpy(settings->path, board->sound_file, sizeof(settings->path));
	settings->preview_id = board->preview_id;
	settings->handover = plan->handover;
	for (int i = 0; i < CLIP_COUNT; i++)
		any |= settings->path[i][0];
	return any && strcmp(board->sound.device, SOUND_NONE) != 0;
}

const struct driver files_driver = {
	.device = {
		.name = "sounds",
		.settings_size = sizeof(struct files_settings),
		.state_size = sizeof(struct files),
		.serve = files_serve,
		.close = files_close,
		.if_hung = "the disk with the sound files has stopped answering; "
			   "check or replace that disk",
	},
	.kind = DRIVER_SOUND,
	.plan = plan,
};
