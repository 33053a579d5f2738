/*
 * Runs a slow request in a child process, so that a busy SD card or a large upload delays nothing
 * else. The body and the answer are files in memory.
 */
#pragma once

#include <stdio.h>
#include <sys/types.h>

#include "tools/web/answer.h"

/* What the child is given. */
struct task {
	const char *config; /* NULL for the usual file */
	const char *socket;
	bool scratch; /* a trial cabinet, which runs simon-admin itself */
	const struct http_request *request;
	const char *secret;
	bool by_hotspot;
	const char *name; /* what the * of the route stands for */
	int body;
	size_t size;
};

/* Returns a reply, or NULL if it has written its answer to task_download(). */
typedef json_t *task_handler(const struct task *task);

/* Begins an answer that is not a reply, and returns its stream. The file's `name` may be NULL. */
FILE *task_download(const char *type, const char *name);

/* Each pool has its own few places, so that those who read reports cannot hold up a change. */
enum pool {
	POOL_SETTINGS,
	POOL_REPORTS,
	POOLS,
};

struct job;

/* Returns a descriptor that is readable when a child has ended. */
int jobs_watch(void);
/* Call this when that descriptor is readable. */
void jobs_take_signal(int fd);
int jobs_running(void);
/* While jobs are held, no new one opens, so that those which are running can end. */
void jobs_hold(bool hold);

/* Returns NULL if too many jobs are open, or if jobs are held. */
struct job *job_open(enum pool pool);
/* Returns false if there is no memory for that part of the body. */
bool job_add(struct job *job, const char *bytes, size_t size);
/* Starts the child, and gives it `task` with `body` and `size` filled in. */
void job_start(struct job *job, task_handler *handler, struct task task);
/* Returns whether the child has ended. With `stop`, it kills the child first. */
bool job_collect(struct job *job, bool stop);
struct answer job_answer(struct job *job);
/* Does nothing with NULL. */
void job_close(struct job *job);
