#include <errno.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "board/runtime/device.h"
#include "common/file.h"
#include "common/must.h"
#include "common/program.h"
#include "daemon/storage/archive.h"
#include "protocol/message.h"
#include "records/history-files.h"

#define PROGRAM "simon-history"
/* A job that makes no progress for this long has hung. */
#define PATIENCE SECONDS(6)

struct archive {
	const char *path;
	struct restore *restore;
	usec_t retry_at;
	char problem[PROBLEM_SIZE];
	bool was_damaged;
	int64_t restores_when_damaged;
	int64_t stamp; /* of the files, at the end of the last job */

	/* The job that is running, or the last one */
	pid_t child; /* 0 if it has ended */
	int from_child;
	FILE *heard; /* collects the child's output in `text` */
	char *text;
	size_t size;
	usec_t progress_at;
	size_t unfiled;	       /* how many days of the list "unfiled" it files */
	bool prepares_restore; /* or an undo */
};

struct archive *archive_create(const char *path, struct restore *restore)
{
	struct archive *archive = must_alloc(sizeof(*archive));

	archive->path = path;
	archive->restore = restore;
	return archive;
}

int archive_fd(const struct archive *archive)
{
	return archive->child ? archive->from_child : -1;
}

bool archive_is_busy(const struct archive *archive)
{
	return archive->child;
}

/* Leaves out TZ, since the main thread may be changing it. The caller frees the list. */
static char **environment_without_zone(void)
{
	size_t count = 0, kept = 0;
	char **list;

	while (environ[count])
		count++;
	list = must_alloc((count + 1) * sizeof(*list));
	for (size_t i = 0; i < count; i++) {
		if (strncmp(environ[i], "TZ=", strlen("TZ=")) != 0)
			list[kept++] = environ[i];
	}
	return list;
}

static bool start_child(struct archive *archive, const json_t *request, int backup_fd)
{
	char *text = json_dumps(request, JSON_COMPACT);
	int input = memfd_create("job", MFD_CLOEXEC), ends[2] = { -1, -1 };
	char **environment = environment_without_zone();
	pid_t child = -1;

	if (input >= 0 && pwrite(input, text, strlen(text), 0) > 0 && pipe2(ends, O_CLOEXEC) == 0)
		child = program_start((char *[]){ PROGRAM, "--state", (char *)archive->path, NULL },
				      environment,
				      (struct child_streams){ .input = input,
							      .output = ends[1],
							      .attachment = MAX(backup_fd, 0) });
	free(environment);
	free(text);
	file_close(input, 0);
	file_close(ends[1], 0);
	if (child < 0)
		return file_close(ends[0], false);
	fcntl(ends[0], F_SETFL, O_NONBLOCK);
	archive->child = child;
	archive->from_child = ends[0];
	archive->heard = must_stream(&archive->text, &archive->size);
	return true;
}

static void describe_failure(struct archive *archive, int status)
{
	bool was_killed = WIFSIGNALED(status) && WTERMSIG(status) == SIGKILL;
	char cause[32];

	snprintf(cause, sizeof(cause), "exit status %d", WEXITSTATUS(status));
	snprintf(archive->problem, PROBLEM_SIZE,
		 PROGRAM ", which writes the daily history, did not finish (%s); %s" PROGRAM_FIX,
		 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : cause,
		 was_killed ? "memory may have run out, so stop other programs, or " : "");
}

/* Stops listening to the child, waits for it, and sets `problem`. Returns what it has answered. */
static json_t *end_child(struct archive *archive)
{
	json_t *answer = json_object();
	int status = 0;

	close(archive->from_child);
	waitpid(archive->child, &status, 0);
	archive->child = 0;
	fclose(archive->heard);
	for (char *rest = archive->text; rest;)
		json_object_update_new(answer, json_loads(strsep(&rest, "\n"), 0, NULL));
	free(archive->text);
	snprintf(archive->problem, PROBLEM_SIZE, "%s", text_of(answer, "problem"));
	if (status || !json_object_get(answer, "stamp")) {
		describe_failure(archive, status);
		json_object_del(answer, "restore");
	}
	return answer;
}

void archive_destroy(struct archive *archive)
{
	if (archive->child)
		json_decref(end_child(archive));
	free(archive);
}

/* Acts on the end of a job. `answer` is NULL if the job did not start. */
static void conclude(struct archive *archive, const json_t *answer, const struct records *records,
		     usec_t now)
{
	archive->retry_at = now + DEVICE_CHECK - MS(1);
	archive->stamp = json_integer_value(json_object_get(answer, "stamp"));
	if (flag_of(answer, "was_damaged")) {
		archive->was_damaged = true;
		archive->restores_when_damaged = records->restores;
	}
	if (archive->prepares_restore)
		restore_prepare(archive->restore, json_object_get(answer, "restore"),
				archive->problem);
}

static bool is_due(const struct archive *archive, int folder, const json_t *document, usec_t now)
{
	/* If the last job has failed at a restore, the next try waits. */
	if (*archive->problem && archive->prepares_restore && now < archive->retry_at)
		return false;
	if (restore_is_busy(archive->restore))
		return restore_is_requested(archive->restore);
	if (*archive->problem)
		return now >= archive->retry_at;
	/* After a restore, the history must follow what has become of it. */
	return archive->prepares_restore || json_array_size(json_object_get(document, "unfiled")) ||
	       history_stamp(folder) != archive->stamp;
}

void archive_start_job(struct archive *archive, int folder, const json_t *document,
		       const struct records *records, usec_t now)
{
	json_int_t restore = 0;
	json_t *request;
	int backup_fd = -1;

	if (archive->child || !is_due(archive, folder, document, now))
		return;
	archive->unfiled = json_array_size(json_object_get(document, "unfiled"));
	archive->prepares_restore = restore_is_requested(archive->restore);
	if (archive->prepares_restore)
		restore = restore_begin(archive->restore, document, &backup_fd);
	request = json_pack("{sO sI}", "saved", document, "restore", restore);
	archive->progress_at = now;
	if (!start_child(archive, request, backup_fd)) {
		snprintf(archive->problem, PROBLEM_SIZE,
			 "cannot run " PROGRAM ", which writes the daily history: %s; " PROGRAM_FIX,
			 strerror(errno));
		conclude(archive, NULL, records, now);
	}
	json_decref(request);
}

bool archive_end_job(struct archive *archive, json_t *document, const struct records *records,
		     usec_t now)
{
	char bytes[1024];
	json_t *answer;
	ssize_t count;

	if (!archive->child)
		return false;
	while ((count = read(archive->from_child, bytes, sizeof(bytes))) > 0) {
		fwrite(bytes, 1, (size_t)count, archive->heard);
		archive->progress_at = now;
	}
	if (count < 0)
		return false;
	answer = end_child(archive);
	conclude(archive, answer, records, now);
	json_decref(answer);
	for (size_t i = 0; !*archive->problem && i < archive->unfiled; i++)
		json_array_remove(json_object_get(document, "unfiled"), 0);
	return true;
}

const char *archive_problem(struct archive *archive, const struct records *records, usec_t now)
{
	if (archive->child && now - archive->progress_at > PATIENCE)
		return "the disk has stopped answering for the daily history; check or replace the "
		       "SD card";
	if (*archive->problem)
		return archive->problem;
	archive->was_damaged &= records->restores <= archive->restores_when_damaged;
	return archive->was_damaged
		       ? "the daily history was damaged, and has begun again. The books "
			 "and scores are whole. Restore a backup to bring its days back, "
			 "or restart to clear this"
		       : NULL;
}
