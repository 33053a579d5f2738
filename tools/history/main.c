/*
 * simon-history is the only program that writes the daily history. simond starts it for each job.
 * So no save waits for the history, and neither SQLite nor a large backup takes simond's memory.
 */
#include <stdio.h>
#include <string.h>
#include <sysexits.h>

#include "tools/history/job.h"

int main(int argc, char **argv)
{
	if (argc == 3 && strcmp(argv[1], "--state") == 0)
		return job_run(argv[2]);
	fputs("simond runs this program when it needs it; see simon-history(8)\n", stderr);
	return EX_USAGE;
}
