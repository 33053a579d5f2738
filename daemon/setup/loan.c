#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

#include "common/program.h"
#include "daemon/setup/loan.h"

bool loan_begin(struct loan *loan, const char *task, int fd)
{
	const char *arguments[7] = { "simond", "--interview", task }, **next = arguments + 3;
	pid_t child;

	if (loan->virtual)
		*next++ = "--virtual";
	if (loan->config) {
		*next++ = "--config";
		*next = loan->config;
	}
	child = program_start((char *const *)arguments, environ,
			      (struct child_streams){ .input = fd, .output = fd });
	loan->child = MAX(child, 0);
	return child > 0;
}

void loan_review(struct loan *loan, bool at_rest)
{
	if (loan->child && waitpid(loan->child, NULL, WNOHANG) != 0)
		loan->child = 0;
	if (loan->child && !at_rest)
		kill(loan->child, SIGTERM);
}

void loan_remove_pins(struct board_settings *settings)
{
	FOR_EACH_BIT(button, LENT_BUTTONS)
		settings->button[button] = (struct pin){ 0 };
	FOR_EACH_BIT(output, LENT_LAMPS)
		settings->output[output] = (struct pin){ 0 };
}
