#include <errno.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <sysexits.h>
#include <unistd.h>

#include "common/clip.h"
#include "common/program.h"

#define DECODER "simon-decode"

void clip_decode(struct decoding *decoding, const char *path, int rate)
{
	char number[16];
	char *arguments[] = { DECODER, (char *)path, rate ? number : NULL, NULL };
	int output = memfd_create("clip", MFD_CLOEXEC);
	pid_t child = -1;

	snprintf(number, sizeof(number), "%d", rate);
	if (output >= 0)
		child = program_start(arguments, (char *[]){ NULL },
				      (struct child_streams){ .output = output, .error = output });
	*decoding = (struct decoding){ .child = MAX(child, 0), .output = output };
}

static void map_samples(int fd, struct clip *clip, char *problem)
{
	off_t size = lseek(fd, 0, SEEK_END);
	void *samples =
		size ? mmap(NULL, (size_t)size, PROT_READ, MAP_SHARED | MAP_POPULATE, fd, 0) : NULL;

	if (samples == MAP_FAILED)
		strcpy(problem, "there is not enough memory for the file; use shorter files");
	else
		*clip = (struct clip){ samples, (int)(size / (off_t)sizeof(int16_t)) };
}

bool clip_finish(struct decoding *decoding, bool wait, struct clip *clip,
		 char problem[CLIP_PROBLEM_SIZE])
{
	int status = 0;
	bool refused;

	if (decoding->child && waitpid(decoding->child, &status, wait ? 0 : WNOHANG) == 0)
		return false;
	memset(problem, 0, CLIP_PROBLEM_SIZE);
	*clip = (struct clip){ 0 };
	refused = WIFEXITED(status) && WEXITSTATUS(status) == EX_DATAERR;
	if (!decoding->child)
		strcpy(problem, "cannot run " DECODER "; " PROGRAM_FIX);
	else if (!status)
		map_samples(decoding->output, clip, problem);
	else if (!refused || pread(decoding->output, problem, CLIP_PROBLEM_SIZE - 1, 0) < 1)
		snprintf(problem, CLIP_PROBLEM_SIZE,
			 DECODER " did not finish (%s); if this lasts, save the file again as WAV",
			 WIFSIGNALED(status) ? strsignal(WTERMSIG(status)) : "a system error");
	decoding->may_pass = *problem && !refused;
	problem[strcspn(problem, "\n")] = '\0';
	close(decoding->output);
	decoding->child = 0;
	return true;
}

void clip_cancel(struct decoding *decoding)
{
	if (!decoding->child)
		return;
	kill(decoding->child, SIGKILL);
	waitpid(decoding->child, NULL, 0);
	close(decoding->output);
	decoding->child = 0;
}

void clip_free(struct clip *clip)
{
	if (clip->samples)
		munmap((void *)clip->samples, (size_t)clip->count * sizeof(int16_t));
	*clip = (struct clip){ 0 };
}
