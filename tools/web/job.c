#include <ctype.h>
#include <signal.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/signalfd.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/must.h"
#include "tools/web/job.h"

#define MAX_JOBS 4
#define TIMEOUT_SECONDS 120
/* The child's exit statuses, which say what kind of answer it has written. */
#define WROTE_REPLY 0
#define WROTE_DOWNLOAD 10
/* The child's descriptors. It closes all that are higher. */
#define BODY_FD 0
#define ANSWER_FD 1

struct job {
	enum pool pool;
	int body, answer;
	pid_t child; /* 0 before the child starts, and after it ends */
	int status;
};

static int open_jobs[POOLS], running_jobs;
static bool held;

int jobs_watch(void)
{
	sigset_t signals;

	sigemptyset(&signals);
	sigaddset(&signals, SIGCHLD);
	sigprocmask(SIG_BLOCK, &signals, NULL);
	return must(signalfd(-1, &signals, SFD_CLOEXEC | SFD_NONBLOCK), "signalfd");
}

void jobs_take_signal(int fd)
{
	struct signalfd_siginfo signal;

	while (read(fd, &signal, sizeof(signal)) > 0)
		continue;
}

int jobs_running(void)
{
	return running_jobs;
}

void jobs_hold(bool hold)
{
	held = hold;
}

struct job *job_open(enum pool pool)
{
	struct job *job;

	if (held || open_jobs[pool] == MAX_JOBS)
		return NULL;
	open_jobs[pool]++;
	job = must_alloc(sizeof(*job));
	job->pool = pool;
	job->body = must(memfd_create("body", MFD_CLOEXEC), "memfd_create");
	job->answer = must(memfd_create("answer", MFD_CLOEXEC), "memfd_create");
	return job;
}

bool job_add(struct job *job, const char *bytes, size_t size)
{
	return write(job->body, bytes, size) == (ssize_t)size;
}

/* Writes a name as RFC 8187 has it, with a dash for each sign that a file system may refuse. */
static char *disposition_of(const char *name)
{
	size_t size;
	char *text;
	FILE *out = must_stream(&text, &size);

	fputs("attachment; filename*=UTF-8''", out);
	for (; *name; name++) {
		if (isascii(*name))
			fputc(isalnum(*name) || *name == '.' ? *name : '-', out);
		else
			fprintf(out, "%%%02X", (unsigned char)*name);
	}
	fclose(out);
	return text;
}

/* The file of the answer begins with its headers, as a JSON object. */
FILE *task_download(const char *type, const char *name)
{
	char *disposition = name ? disposition_of(name) : NULL;
	json_t *headers =
		json_pack("{ss ss*}", "Content-Type", type, "Content-Disposition", disposition);

	json_dumpfd(headers, ANSWER_FD, 0);
	json_decref(headers);
	free(disposition);
	return stdout;
}

static _Noreturn void run_child(const struct job *job, task_handler *handler, struct task *task)
{
	json_t *reply;

	must(dup2(job->body, BODY_FD), "dup2");
	must(dup2(job->answer, ANSWER_FD), "dup2");
	closefrom(STDERR_FILENO + 1);
	alarm(TIMEOUT_SECONDS);
	task->body = BODY_FD;
	task->size = (size_t)lseek(BODY_FD, 0, SEEK_END);
	lseek(BODY_FD, 0, SEEK_SET);
	reply = handler(task);
	if (fflush(stdout) != 0)
		exit(EX_IOERR);
	if (!reply)
		exit(WROTE_DOWNLOAD);
	/* A download may have failed half way. */
	must(ftruncate(ANSWER_FD, 0), "ftruncate");
	rewind(stdout);
	json_dumpf(reply, stdout, JSON_COMPACT);
	json_decref(reply);
	exit(WROTE_REPLY);
}

void job_start(struct job *job, task_handler *handler, struct task task)
{
	job->child = must(fork(), "fork");
	if (!job->child)
		run_child(job, handler, &task);
	running_jobs++;
}

bool job_collect(struct job *job, bool stop)
{
	if (job->child && stop)
		kill(job->child, SIGKILL);
	if (job->child && waitpid(job->child, &job->status, stop ? 0 : WNOHANG) != 0) {
		job->child = 0;
		running_jobs--;
	}
	return !job->child;
}

static struct answer answer_download(const struct job *job, off_t start, json_t *headers)
{
	off_t size = lseek(job->answer, 0, SEEK_END) - start;
	struct MHD_Response *response = MHD_create_response_from_fd_at_offset64(
		(uint64_t)size, must(dup(job->answer), "dup"), (uint64_t)start);
	const json_t *value;
	const char *name;

	json_object_foreach(headers, name, value)
		MHD_add_response_header(response, name, json_string_value(value));
	json_decref(headers);
	return (struct answer){ MHD_HTTP_OK, NULL, response };
}

struct answer job_answer(struct job *job)
{
	int code = WIFEXITED(job->status) ? WEXITSTATUS(job->status) : -1;
	FILE *file = fdopen(must(dup(job->answer), "dup"), "r");
	json_t *first;
	off_t end;

	must(file ? 0 : -1, "fdopen");
	rewind(file);
	first = code == WROTE_REPLY || code == WROTE_DOWNLOAD
			? json_loadf(file, JSON_DISABLE_EOF_CHECK, NULL)
			: NULL;
	end = ftello(file);
	fclose(file);
	if (first)
		return code == WROTE_REPLY ? answer_reply(first) : answer_download(job, end, first);
	return answer_refusal(
		MHD_HTTP_SERVICE_UNAVAILABLE,
		"that did not finish, so it is not known whether it was done; load the "
		"page again to see");
}

void job_close(struct job *job)
{
	if (!job)
		return;
	job_collect(job, true);
	close(job->body);
	close(job->answer);
	open_jobs[job->pool]--;
	free(job);
}
